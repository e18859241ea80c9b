// Reads server-sent events at the test's own pace, and holds each against openapi.yaml.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:http';
import { assertEventFits } from './contract.js';

function parseEvent(block) {
  const fields = Object.fromEntries([...block.matchAll(/^(\w+): ?(.*)$/gm)].map((match) => match.slice(1)));
  if (fields.data === undefined) return null;
  const id = fields.id === undefined ? undefined : Number(fields.id);
  return { event: fields.event, id, data: JSON.parse(fields.data) };
}

async function* readEvents(path, opened) {
  const [response] = await opened;
  assert.equal(response.statusCode, 200);
  assert.equal(response.headers['content-type'], 'text/event-stream');
  let rest = '';
  for await (const text of response.setEncoding('utf8')) {
    const blocks = (rest + text).split('\n\n');
    rest = blocks.pop();
    for (const event of blocks.map(parseEvent).filter(Boolean)) {
      assertEventFits(path, event);
      yield event;
    }
  }
  assert.equal(rest, '', 'the stream ended inside an event');
}

/** Connects at once. */
export function openEvents(url, headers) {
  const request = get(url, { headers, agent: false });
  const opened = once(request, 'response');
  // A failure is reported to whoever reads next; after close() nobody does.
  opened.catch(() => {});
  request.on('error', () => {});
  const events = readEvents(new URL(url).pathname, opened);
  return {
    [Symbol.asyncIterator]: () => events,
    /** The next {event, id, data}, or undefined at the end. */
    next: async () => (await events.next()).value,
    /** Every event from here to the end. */
    async all() {
      const rest = [];
      for await (const event of events) rest.push(event);
      return rest;
    },
    close: () => void request.destroy(),
  };
}
