import { toFailure } from '../../text/failure';

export interface Finding {
  topic: string;
  /** With an `error`, a loop cannot start or cannot work. */
  state: 'ok' | 'warning' | 'error';
  text: string;
  remedy?: string;
}

export function failed(topic: string, error: unknown): Finding {
  const { message, remedy, place } = toFailure(error);
  const where = place && [place.file, place.line, place.column].filter(Boolean).join(':');
  return { topic, state: 'error', text: where ? `${where}: ${message}` : message, remedy };
}
