import type { Config, Failure } from '../../core/api';
import type { Loop } from '../runner/line';

/** A line of the start screen. One with no icon is a heading. */
export interface StartItem {
  icon?: string;
  label: string;
  description?: string;
  /** A second line. */
  detail?: string;
  does?: Step;
}

export type Choice = Omit<StartItem, 'icon' | 'does'> & { change: Partial<Loop> };

/** What taking a line does. */
export type Step =
  | { kind: 'start'; change: Partial<Loop> }
  | { kind: 'ask-prompt'; text?: string }
  | { kind: 'recall'; line: string }
  /** `key` is a setting for which the runner has no flag, and which so cannot override the file. */
  | { kind: 'choose'; choices: () => Choice[]; key?: keyof Config }
  | { kind: 'type'; prompt: string; value?: string; read: (text: string) => Partial<Loop> }
  | { kind: 'read'; text: string }
  | { kind: 'fail'; failure: Failure }
  | { kind: 'draft' | 'init-repository' };
