// All that the terminal and the editor may import from core. It holds nothing but names: the build points each import
// at the file behind it (esbuild.config.mjs), so a command loads only what it uses.

export { HOST_NAMES, type HostName, HOSTS } from './agents/chat/hosts';
export { refuseGarbled, replyTo } from './agents/chat/reply';
export { removeStrayStates } from './agents/chat/stray-states';
export { type HookCall, triage } from './agents/chat/triage';
export { installedAgents } from './agents/locate';

export { hasCode } from './checks/detect/detect';
export type { Diagnostic } from './checks/result';

export type { Config, Verifier } from './config/config';
export { CONFIG_FILE, loadConfig, parseConfig } from './config/load';
export {
  COMMON_OPTIONS,
  count,
  flagOf,
  flagsOf,
  looksLikeOption,
  LOOP_OPTIONS,
  type LoopOptions,
  oneOf,
  type OptionTable,
  OWN_OPTIONS,
  words,
} from './config/options';
export { readOptions } from './config/typed-options';
export { AGENT_NAMES, type AgentName } from './config/values';
export { commandsOfVerifiers, verifierLabel } from './config/verifier';

export { act } from './drivers/actions/act';
export { cancelRuns } from './drivers/actions/cancel';
export { landBundles, listReady, workToBundle } from './drivers/bundles';
export { runLoop } from './drivers/run-loop';

export { type ErrorCode, type Failure, type Place, RalphError, systemCode } from './error';

export { finish, type Finished, type FinishStep } from './finish/finish';
export { fixToFinish } from './finish/fix';
export { looseEnds } from './finish/loose-ends';
export { type Finishing, prepareFinish } from './finish/prepare';

export { movedAt } from './git/head';
export { changedFiles, fileAt } from './git/history';
export { findRepository, fromRoot, realPath } from './git/project';

export { armHook } from './hosts/arm-hook';
export { answerHook } from './hosts/hook';
export type { PromptRequest } from './hosts/hooked-loop';
export { historyOf, judgeStory, nextStory, type Step } from './hosts/subagent';

export type { Attempt, CheckSummary, Entry, Outcome } from './journal/events';
export { trustedPlan } from './journal/held-plan';
export { findProject } from './journal/locate';
export { readProblems } from './journal/problems';
export { JournalReader } from './journal/read';
export type { Action } from './journal/requests';
export { beginSave } from './journal/saves';

export { removeSpentWorktree } from './merge/checkouts';

export { addStories, createPlan, reorder } from './plan/edit';
export { type Candidate, candidateAt } from './plan/find/candidates';
export { findRoot, forgetPlans, listPlans, locatePlan, PLAN_GLOBS, TOOL_GLOBS } from './plan/find/locate';
export { otherWays } from './plan/find/no-plan';
export { formatAt } from './plan/formats/recognise';
export { nextId } from './plan/ids';
export type { Plan, Story } from './plan/plan';
export { planFaults, readPlan } from './plan/read';

export { childEnvironment } from './process/environment';
export { copyPath, readIfPresent, removePath, replaceFile } from './process/files';
export { findProgram } from './process/find';
export { runProcess } from './process/run';

export { canSandbox, chatHasNoSandbox, requireMechanism } from './sandbox/mechanism';

export { installChat, removeChat } from './setup/chat/install';
export { refreshRuntime } from './setup/chat/runtime';
export { initCi } from './setup/ci/init-ci';
export { doctor } from './setup/doctor/doctor';
export type { Finding } from './setup/doctor/finding';
export { sandboxOffer } from './setup/doctor/sandbox';
export { acceptDraft, tryDraftedChecks } from './setup/draft/accept';
export { type Draft, draftFromGoal, draftFromIssues, draftFromProblems, draftOf } from './setup/draft/draft';
export { goalIn } from './setup/draft/goal-file';
export { addToGuide } from './setup/guide';
export { init, proposeSetup } from './setup/init';
export { browserAdvice, extrasOnOffer } from './setup/templates';
export { turnOnSandbox } from './setup/turn-on-sandbox';
export {
  carryEdit,
  freshenPlan,
  type PlanSave,
  planSaved,
  saveGuardrail,
  savePlan,
} from './setup/user-edits';

export { commandsOf, resolveAgents } from './start/choose-agents';
export { chooseVerifiers, verifiersOf } from './start/choose-verifiers';
export { type PreparedRun, prepareRun } from './start/prepare';
export type { RunOptions, RunRequest } from './start/request';

export { soundPlan, StatusReader } from './status/read';
export { buildReport, type Chart, type Report } from './status/report/build';
export type { Item, PageChange } from './status/report/item';
export { changedTestDiffs, reportMarkdown } from './status/report/markdown';
export { readMerge } from './status/report/merged';
export type { Section } from './status/report/sections';
export { isLive } from './status/runs';
export type { Activity, PlanStatus, RunStatus, Status, StoryState, StoryStatus } from './status/status';
export { dependantsOf, needsUser } from './status/stories';
export { waitingLines } from './status/terminal/closing';
export { lineCount, ownEntries, type Passage, readIteration } from './status/terminal/iteration-log';
export {
  clip,
  columns,
  draw,
  harmless,
  indent,
  type Line,
  quote,
  type Span,
  type Tone,
  widthOf,
} from './status/terminal/line';
export { actionLine } from './status/terminal/steps';
export { draftedStoryLines } from './status/terminal/story-lines';
export { Transcript } from './status/terminal/transcript';
export {
  accountOf,
  causeText,
  clockTime,
  commandLine,
  dollars,
  dotted,
  duration,
  effortText,
  factsIn,
  findingText,
  iterationCount,
  iterationLabel,
  kindName,
  pendingText,
  phaseText,
  problemCount,
  queuedText,
  runStateName,
  sandboxText,
  shortName,
  standingCounts,
  standingName,
  standingOf,
  stoppedText,
  storyName,
  unverifiedText,
  usageText,
  waitsText,
} from './status/wording';

export { decodeText } from './text/decode';
export { toFailure } from './text/failure';
export { useLanguage } from './text/language';
export { listed } from './text/list';
export { oneLine, plain } from './text/plain';
export { shellWord } from './text/shell-word';
export { promptFrom } from './text/text-file';
export { splitLine } from './text/typed-line';

export { describeReason } from './verdict/reasons';
export { type Reason } from './verdict/reasons';
export { type Evidence, isUnfinished, type Verdict } from './verdict/verdict';
