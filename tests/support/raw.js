// Requests that fetch() cannot make, on a plain socket.
import { once } from 'node:events';
import { connect } from 'node:net';

export function head(line, headers = {}) {
  return `${line} HTTP/1.1\r\n${Object.entries({ Host: 'localhost', ...headers }).map(([name, value]) => `${name}: ${value}\r\n`).join('')}\r\n`;
}

export function open(daemon, bytes) {
  const socket = connect({ port: daemon.port, host: '127.0.0.1', allowHalfOpen: true }).on('error', () => {});
  socket.write(bytes);
  return socket;
}

/** All that comes until the daemon closes the connection. */
export async function readAll(socket) {
  let text = '';
  socket.setEncoding('latin1').on('data', (part) => (text += part));
  await Promise.race([once(socket, 'end'), once(socket, 'close')]).catch(() => {});
  socket.destroy();
  return text;
}

/** The status of the answer. The rest of the answer is left unread. */
export async function statusOnly(socket) {
  await once(socket, 'readable');
  return Number(socket.read(12)?.toString().slice(9));
}
