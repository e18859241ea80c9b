// Runs an experiment on the daemon, and reads its events.
import { UserError } from '../lib/actions.js';
import { send } from '../lib/api.js';

/**
 * Returns the answer. EventSource cannot send a POST, so the events are read here.
 * @param {Record<string, unknown>} body
 * @param {AbortSignal} signal Cancels the experiment.
 * @param {(progress: {done: number, total: number}) => void} onProgress
 */
export async function runExperiment(body, signal, onProgress) {
  const response = await send('POST', '/v1/experiments', body, signal, { Accept: 'text/event-stream' });
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let line = '';
  let name = '';
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) throw new UserError('The daemon stopped before the experiment ended.');
    const pieces = value.split('\n');
    pieces[0] = line + pieces[0];
    line = pieces.pop() ?? '';
    for (const whole of pieces) {
      if (whole.startsWith('event: ')) name = whole.slice('event: '.length);
      if (!whole.startsWith('data: ')) continue;
      const data = JSON.parse(whole.slice('data: '.length));
      if (name === 'result') return data;
      onProgress(data);
    }
  }
}
