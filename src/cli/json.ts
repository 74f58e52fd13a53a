import type { Status } from '../core/status/status';

// JSON allows these unescaped, but a terminal obeys them.
const OBEYED = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

export function statusJson(status: Status): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(status, null, 2).replace(OBEYED, escape)}\n`;
}
