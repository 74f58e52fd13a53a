import type { CheckResult } from '../checks/result';
import type { Feedback, Setting } from '../prompt/build';
import { distinct, verifierLabel } from '../config/verifier';
import { headBytes } from '../text/plain';
import { describeReason } from '../verdict/describe';
import { isUnreadable, labelOf } from '../verdict/problems';
import type { Reason } from '../verdict/verdict';
import type { Scene } from './task';

const DETAILS_KEPT = 300;

/** What the next attempt is told about this one. */
export function feedbackOn(reason: Reason, checks: CheckResult[]): Feedback {
  const red = checks.filter((result) => result.state !== 'green');
  // Output from which no problem could be read is all that there is to go on.
  const shown = red.some(isUnreadable) ? red.filter(isUnreadable) : red;
  return {
    headline: describeReason(reason.code),
    details: reason.details.slice(0, DETAILS_KEPT).map((detail) => headBytes(detail, 4000)),
    output: shown.map((result) => `$ ${labelOf(result)}\n${result.tail}`).join('\n\n') || undefined,
    logs: red.map((result) => result.log),
  };
}

export function promptFor(scene: Scene): string {
  const { session, site, task, work } = scene;
  const setting: Setting = {
    verifiers: distinct([...task.verify, ...session.verifiers]).map(verifierLabel),
    progressFile: site.own.progress,
    progress: site.readProgress(),
    protect: session.config.protect,
    allow: session.config.allow,
    testEdits: session.testEdits,
    feedback: work.feedback,
  };
  return task.prompt(setting, scene);
}
