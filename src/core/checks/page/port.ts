import net from 'node:net';
import { waitUntil } from './wait';

const CONNECT_MS = 1000;
/** A server that has been ended may hold its port a moment longer, as one in a container does. */
const RELEASE_MS = 2000;

export function portOf(page: string): number {
  const { port, protocol } = new URL(page);
  return Number(port || (protocol === 'https:' ? 443 : 80));
}

export const isFreed = (page: string): Promise<boolean> =>
  waitUntil(async () => !(await isListening(page)), AbortSignal.timeout(RELEASE_MS));

/** Whether anything listens where a browser would look for `page`. */
export async function isListening(page: string): Promise<boolean> {
  const { hostname } = new URL(page);
  // A browser takes `localhost` for either address, whatever the system's resolver says.
  const hosts = hostname.endsWith('localhost') ? ['127.0.0.1', '::1'] : [hostname.replace(/[[\]]/g, '')];
  return (await Promise.all(hosts.map((host) => accepts(host, portOf(page))))).includes(true);
}

function accepts(host: string, port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (isOpen: boolean) => (): void => {
      socket.destroy();
      resolve(isOpen);
    };
    const socket = net.connect({ host, port, timeout: CONNECT_MS });
    socket.on('connect', answer(true)).on('error', answer(false)).on('timeout', answer(false));
  });
}
