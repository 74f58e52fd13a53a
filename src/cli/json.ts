import type { Status } from '../core/api';

// JSON allows these unescaped, but a terminal obeys them.
const OBEYED = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

export const jsonEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

export function statusJson(status: Status): string {
  return `${JSON.stringify(status, null, 2).replace(OBEYED, jsonEscape)}\n`;
}
