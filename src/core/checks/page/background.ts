import { type ProcessOptions, type ProcessResult, runProcess } from '../../process/run';

/** A process that runs beside the check until it is stopped. */
export interface Background {
  /** Aborted once the process is gone, for whatever reason. */
  gone: AbortSignal;
  /** Ends it and all that it started. It may be called again. */
  stop(): Promise<ProcessResult>;
}

export function startInBackground(options: Omit<ProcessOptions, 'signal' | 'timeoutMs'>): Background {
  const [stopping, gone] = [new AbortController(), new AbortController()];
  const result = runProcess({ ...options, timeoutMs: Infinity, signal: stopping.signal });
  const noteEnd = (): void => gone.abort();
  result.then(noteEnd, noteEnd);
  return {
    gone: gone.signal,
    stop() {
      stopping.abort();
      return result;
    },
  };
}
