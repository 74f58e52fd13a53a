import { requireTrust, showFailure } from '../dialogs/notify';
import type { Workbench } from '../workbench';
import { Call } from './call';
import { cancel, stopAfterIteration } from './cancel';
import { answerQuestion, approve, approveAll, retry, skip, undo } from './decisions';
import { planFromDocument, planFromGoal, planFromIssues, planFromProblems, reviewDraft } from './drafts';
import { finishBranch, fixBranch, removeWorktree } from './finish';
import { resume, runStory, startInWorktree, startLoop, tolerate } from './loops';
import { choosePlan, runPlan } from './plan-choice';
import { addGuardrail, addStory, keepLesson, moveStory } from './plan-edits';
import { checkSetup, setUp, setUpChat } from './setup';
import {
  copyReport,
  openConfig,
  openHelp,
  openPlace,
  openPlan,
  showDiff,
  showLog,
  showOutput,
  showReport,
  showTerminal,
  typeInTerminal,
} from './show';

type Command = (call: Call) => unknown;

/** For a command that runs anything that the folder decides, if only git. */
const trusted =
  (command: Command): Command =>
  (call) => {
    requireTrust();
    return command(call);
  };

/** Every command. Titles and menus are in package.json, and a test holds the two together. */
const COMMANDS: Record<string, Command> = {
  'ralph-loop': trusted(startLoop),
  'ralph.startInWorktree': trusted(startInWorktree),
  'ralph.runStory': trusted(runStory),
  'ralph.resume': trusted(resume),
  'ralph.tolerate': trusted(tolerate),
  'cancel-ralph': cancel,
  'ralph.stopAfterIteration': stopAfterIteration,

  'ralph.answer': trusted(answerQuestion),
  'ralph.approve': trusted(approve),
  'ralph.approveAll': trusted(approveAll),
  'ralph.retry': trusted(retry),
  'ralph.skip': trusted(skip),
  'ralph.undo': trusted(undo),
  'ralph.finish': trusted(finishBranch),
  'ralph.fixBranch': trusted(fixBranch),
  'ralph.removeWorktree': trusted(removeWorktree),

  'ralph.addStory': addStory,
  'ralph.moveStory': moveStory,
  'ralph.addGuardrail': addGuardrail,
  'ralph.choosePlan': choosePlan,
  'ralph.runPlan': trusted(runPlan),
  'ralph.planFromGoal': trusted(planFromGoal),
  'ralph.reviewDraft': trusted(reviewDraft),
  'ralph.planFromDocument': trusted(planFromDocument),
  'ralph.planFromProblems': trusted(planFromProblems),
  'ralph.planFromIssues': trusted(planFromIssues),

  'ralph.init': trusted(setUp),
  'ralph.setUpChat': trusted(setUpChat),
  'ralph.doctor': trusted(checkSetup),

  'ralph.showReport': showReport,
  'ralph.copyReport': trusted(copyReport),
  'ralph.keepLesson': trusted(keepLesson),
  'ralph.showDiff': trusted(showDiff),
  'ralph.showTerminal': showTerminal,
  'ralph.showLog': showLog,
  'ralph.showOutput': showOutput,
  'ralph.openPlan': openPlan,
  'ralph.openConfig': openConfig,
  'ralph.typeInTerminal': trusted(typeInTerminal),
  'ralph.openPlace': openPlace,
  'ralph-loop-help': openHelp,
};

/** Whatever a command throws becomes a message with the button that fixes it. */
export async function runCommand(workbench: Workbench, id: string, args: unknown[]): Promise<void> {
  const call = new Call(workbench, args);
  try {
    await COMMANDS[id]?.(call);
    call.forgetText?.();
  } catch (error) {
    showFailure(workbench.output, error, call.rootInUse);
  }
  workbench.roots.read();
}
