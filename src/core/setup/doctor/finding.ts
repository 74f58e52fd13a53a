import { toFailure } from '../../text/failure';

export interface Finding {
  topic: string;
  /** With an `error`, a loop cannot start or cannot work. */
  state: 'ok' | 'warning' | 'error';
  text: string;
  remedy?: string;
}

const finding =
  (state: Finding['state']) =>
  (topic: string, text: string, remedy?: string): Finding => ({ topic, state, text, remedy });

export const ok = finding('ok');
export const warning = finding('warning');
export const fault = finding('error');

export function failed(topic: string, error: unknown): Finding {
  const { message, remedy, place } = toFailure(error);
  const where = place && [place.file, place.line, place.column].filter(Boolean).join(':');
  return fault(topic, where ? `${where}: ${message}` : message, remedy);
}
