import { IS_VEILED } from './audience.js';

const EVENTS = ['snapshot', 'tick', 'plan', 'status', 'end'];

/**
 * Opens a match's events, once. EventSource would reconnect by itself and replay all that it missed; the
 * player decides that instead.
 * @param {string} matchPath
 * @param {{from: number, to: number} | null} range Null for live.
 * @param {(kind: string, data: any) => void} onEvent
 * @param {() => void} onClose The daemon or the network ended it.
 * @returns {() => void} Closes it, without a call to `onClose`.
 */
export function openStream(matchPath, range, onEvent, onClose) {
  const query = new URLSearchParams({ ...(range && { from: String(range.from), to: String(range.to) }), ...(IS_VEILED && { veiled: 'true' }) });
  const source = new EventSource(`${matchPath}/events?${query}`);
  for (const kind of EVENTS) source.addEventListener(kind, (event) => onEvent(kind, JSON.parse(event.data)));
  source.addEventListener('error', () => {
    source.close();
    onClose();
  });
  return () => source.close();
}
