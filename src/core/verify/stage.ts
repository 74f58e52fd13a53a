import type { Facts } from '../verdict/facts';
import type { Candidate } from '../workspace/candidate';
import type { Survey } from './survey';
import type { Task, Verification } from './task';

/** What a stage looks at. */
export interface Examined {
  readonly task: Task;
  readonly candidate: Candidate;
  readonly survey: Survey;
  readonly facts: Facts;
}

/** Finds out more about work that has passed so far. */
export type Stage = (context: Verification, soFar: Examined) => Promise<Partial<Facts> | undefined>;
