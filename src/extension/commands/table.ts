import type { Call } from './call';

interface Entry {
  /** A command's code is loaded at its first use, which keeps activation short. */
  load: () => Promise<(call: Call) => unknown>;
  /** It runs nothing that the folder decides, not even git, and so needs no Workspace Trust. */
  harmless?: true;
}

/** Every command. Titles and menus are in package.json, and a test holds the two together. */
export const COMMANDS: Record<string, Entry> = {
  'ralph-loop': { load: async () => (await import('./loops')).startLoop },
  'ralph.startInWorktree': { load: async () => (await import('./loops')).startInWorktree },
  'ralph.runStory': { load: async () => (await import('./loops')).runStory },
  'ralph.resume': { load: async () => (await import('./loops')).resume },
  'ralph.tolerate': { load: async () => (await import('./red-baseline')).tolerate },
  'cancel-ralph': { load: async () => (await import('./cancel')).cancel, harmless: true },
  'ralph.stopAfterIteration': {
    load: async () => (await import('./cancel')).stopAfterIteration,
    harmless: true,
  },

  'ralph.answer': { load: async () => (await import('./decisions')).answerQuestion },
  'ralph.approve': { load: async () => (await import('./decisions')).approve },
  'ralph.approveAll': { load: async () => (await import('./decisions')).approveAll },
  'ralph.retry': { load: async () => (await import('./decisions')).retry },
  'ralph.skip': { load: async () => (await import('./decisions')).skip },
  'ralph.undo': { load: async () => (await import('./decisions')).undo },
  'ralph.finish': { load: async () => (await import('./finish')).finishBranch },
  'ralph.fixBranch': { load: async () => (await import('./finish')).fixBranch },
  'ralph.removeWorktree': { load: async () => (await import('./finish')).removeWorktree },

  'ralph.addStory': { load: async () => (await import('./plan-edits')).addStory, harmless: true },
  'ralph.moveStory': { load: async () => (await import('./plan-edits')).moveStory, harmless: true },
  'ralph.addGuardrail': { load: async () => (await import('./plan-edits')).addGuardrail, harmless: true },
  'ralph.choosePlan': { load: async () => (await import('./plan-choice')).choosePlan, harmless: true },
  'ralph.runPlan': { load: async () => (await import('./plan-choice')).runPlan },
  'ralph.planFromGoal': { load: async () => (await import('./drafts')).planFromGoal },
  'ralph.reviewDraft': { load: async () => (await import('./drafts')).reviewDraft },
  'ralph.planFromDocument': { load: async () => (await import('./drafts')).planFromDocument },
  'ralph.planFromProblems': { load: async () => (await import('./drafts')).planFromProblems },
  'ralph.planFromIssues': { load: async () => (await import('./drafts')).planFromIssues },

  'ralph.init': { load: async () => (await import('./setup')).setUp },
  'ralph.setUpChat': { load: async () => (await import('./chat')).setUpChat },
  'ralph.doctor': { load: async () => (await import('./setup')).checkSetup },

  'ralph.showReport': { load: async () => (await import('./report')).showReport, harmless: true },
  'ralph.copyReport': { load: async () => (await import('./report')).copyReport },
  'ralph.keepLesson': { load: async () => (await import('./lessons')).keepLesson },
  'ralph.showDiff': { load: async () => (await import('./diff')).showDiff },
  'ralph.showTerminal': { load: async () => (await import('./open')).showTerminal, harmless: true },
  'ralph.showLog': { load: async () => (await import('./open')).showLog, harmless: true },
  'ralph.showOutput': { load: async () => (await import('./open')).showOutput, harmless: true },
  'ralph.openPlan': { load: async () => (await import('./open')).openPlan, harmless: true },
  'ralph.openConfig': { load: async () => (await import('./open')).openConfig, harmless: true },
  'ralph.typeInTerminal': { load: async () => (await import('./open')).typeInTerminal },
  'ralph.openPlace': { load: async () => (await import('./open')).openPlace, harmless: true },
  'ralph-loop-help': { load: async () => (await import('./open')).openHelp, harmless: true },
};
