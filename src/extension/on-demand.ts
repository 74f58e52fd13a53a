// All that no view needs. It is a bundle of its own (esbuild.config.mjs).
export { runCommand } from './commands/table';
export { readRevision } from './commands/show';
export { restoreTab } from './report/tabs';
export { provideTasks, resolveTask } from './runner/tasks';
