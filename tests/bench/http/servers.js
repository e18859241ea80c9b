// The servers under test. Each listens on loopback and keeps its files in a folder that is removed at the end.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { eventually, startDaemon, temporaryFolder } from '../../support/daemon.js';

export const NCHAN = '/usr/lib/nginx/modules/ngx_nchan_module.so';
export const NGINX = '/usr/sbin/nginx';

// So that the folders are removed after Ctrl-C too.
process.once('SIGINT', () => process.exit(130));

/** Of all the server's threads. */
export function cpuSeconds({ pid }) {
  const threads = readdirSync(`/proc/${pid}/task`);
  return threads.reduce((sum, id) => sum + parseInt(readFileSync(`/proc/${pid}/task/${id}/schedstat`, 'utf8')), 0) / 1e9;
}

/** Resident memory: VmRSS is the present size and VmHWM the peak. */
export function megabytes({ pid }, field = 'VmRSS') {
  const kibibytes = readFileSync(`/proc/${pid}/status`, 'utf8').split(`${field}:`)[1];
  return (parseInt(kibibytes) * 1024) / 1e6;
}

export async function withDaemon(workers, use) {
  const daemon = await startDaemon({ args: ['--workers', String(workers)] });
  try {
    return await use(daemon);
  } finally {
    await daemon.stop();
  }
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

// One worker and no log. A connection serves any number of requests, as Paddock's do.
const nginxConfiguration = (port, health) => `
  load_module ${NCHAN};
  daemon off; worker_processes 1; pid pid; worker_rlimit_nofile 4096;
  events { worker_connections 2048; }
  http {
    access_log off; keepalive_requests 1000000000; default_type application/json;
    ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`).join(' ')}
    server {
      listen 127.0.0.1:${port};
      location = /healthz { return 200 '${health}'; }
      location = /publish { nchan_publisher; nchan_channel_id match; }
      location = /events { nchan_subscriber eventsource; nchan_channel_id match; }
    }
  }`;

/** Its /healthz answers with `health`. What is posted to /publish goes to the readers of /events. */
export async function withNginx(health, use) {
  const folder = temporaryFolder();
  const port = await freePort();
  writeFileSync(join(folder, 'nginx.conf'), nginxConfiguration(port, health));
  const child = spawn(NGINX, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' });
  const closed = once(child, 'close');
  const url = `http://127.0.0.1:${port}`;
  try {
    await eventually(() => fetch(`${url}/healthz`).catch(() => false));
    const worker = parseInt(readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8'));
    return await use({ url, port, pid: worker });
  } finally {
    child.kill();
    await closed;
  }
}
