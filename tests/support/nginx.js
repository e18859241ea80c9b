// Runs docker/nginx on loopback. Only its addresses and the places of its files are changed.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { eventually, temporaryFolder } from './daemon.js';

const env = { PATH: `${process.env.PATH}:/usr/sbin` };

/** Stands in for Docker's DNS: any name has these IPv4 addresses, and with none it does not exist (RFC 1035). */
async function startNameServer(addresses) {
  const socket = createSocket('udp4');
  socket.on('message', (query, asker) => {
    const header = [query[0], query[1], 0x81, addresses.length ? 0x80 : 0x83, 0, 1, 0, addresses.length, 0, 0, 0, 0];
    const records = addresses.flatMap((ip) => [0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 5, 0, 4, ...ip.split('.').map(Number)]);
    socket.send(Buffer.from([...header, ...query.subarray(12), ...records]), asker.port, asker.address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return socket;
}

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

function adapted(name, changes) {
  const text = readFileSync(new URL(`../../docker/nginx/${name}`, import.meta.url), 'utf8');
  return Object.entries(changes).reduce((result, [from, to]) => {
    assert.ok(result.includes(from), `${name} lacks ${from}`);
    return result.replace(from, to);
  }, text);
}

function makeCertificate(folder) {
  mkdirSync(folder);
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost';
  execFileSync('openssl', `${request} -keyout privkey.pem -out fullchain.pem`.split(' '), { cwd: folder, stdio: 'pipe' });
  return readFileSync(join(folder, 'fullchain.pem'));
}

/** The replicas have one port on several addresses, as containers do. */
export async function startNginx({ main, replicas = [], tls = false }) {
  const folder = temporaryFolder();
  chmodSync(folder, 0o755); // under root, the workers are another user
  const names = await startNameServer(replicas.map(({ url }) => new URL(url).hostname));
  const [port, tlsPort] = await freePorts(2);
  const certificate = tls ? makeCertificate(join(folder, 'certificates')) : undefined;
  const plain = { 8080: `127.0.0.1:${port}` };
  const listen = tls ? adapted('tls.conf', { ...plain, 'listen 8443': `listen 127.0.0.1:${tlsPort}` }) : adapted('plain.conf', plain);
  const temporaries = ['client_body', 'proxy', 'fastcgi', 'scgi', 'uwsgi'].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(join(folder, 'listen.conf'), listen);
  writeFileSync(join(folder, 'nginx.conf'), adapted('nginx.conf', {
    'main:8080': `127.0.0.1:${main.port}`,
    'replica:8080': `replica:${replicas[0]?.port ?? main.port}`,
    '127.0.0.11': `127.0.0.1:${names.address().port}`,
    '/dev/stdout': 'access.log',
    'http {': `http { ${temporaries.join(' ')}`,
  }));

  const args = ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr', '-g', 'daemon off; pid nginx.pid; error_log stderr;'];
  const child = spawn('nginx', args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const closed = once(child, 'close');
  process.once('exit', () => child.kill());
  let errors = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (errors += text));
  await eventually(() => child.exitCode !== null || existsSync(join(folder, 'nginx.pid')));
  assert.equal(child.exitCode, null, errors);
  return {
    url: `http://127.0.0.1:${port}`,
    tlsPort,
    certificate,
    pid: child.pid,
    errors: () => errors,
    accesses: () => readFileSync(join(folder, 'access.log'), 'utf8'),
    async stop() {
      child.kill();
      await closed;
      names.close();
    },
  };
}
