import { readChief } from './chief';
import { readCursor } from './cursor';
import type { Format } from './format';
import { readKiro } from './kiro';
import { readOpenSpec } from './openspec';
import { readSpecKit } from './spec-kit';
import { readTaskHeadings } from './task-headings';
import { readTaskMaster } from './task-master';

export const CURSOR_PLANS = '.cursor/plans/*.plan.md';

/** The first whose place fits a file is asked first, and then the others in this order. */
export const FORMATS: readonly Format[] = [
  { name: 'Cursor', places: [CURSOR_PLANS], readMarkdown: readCursor },
  {
    name: 'Kiro',
    places: ['.kiro/specs/*/tasks.md'],
    companions: ['requirements.md', 'bugfix.md', 'design.md'],
    ids: /^\d+(?:\.\d+)*$/,
    readMarkdown: readKiro,
  },
  {
    name: 'OpenSpec',
    places: ['openspec/changes/*/tasks.md'],
    companions: ['proposal.md', 'design.md', 'specs/*/spec.md', 'specs/*/*/spec.md', 'specs/*/*/*/spec.md'],
    ids: /^\d+(?:\.\d+)*$/,
    readMarkdown: readOpenSpec,
  },
  {
    name: 'Spec Kit',
    places: ['specs/*/tasks.md'],
    companions: [
      ...['spec.md', 'plan.md', 'data-model.md', 'research.md', 'quickstart.md', 'contracts/'],
      '../../.specify/memory/constitution.md',
    ],
    ids: /^T\d+$/,
    readMarkdown: readSpecKit,
  },
  {
    name: 'Chief',
    places: ['.chief/prds/*/prd.json', '.chief/prds/*/prd.md'],
    ids: /^[A-Za-z]+-\d+$/,
    readMarkdown: readChief,
  },
  {
    name: 'ralphex',
    places: ['docs/plans/*.md'],
    shared: true,
    ids: /^\d+(?:\.\d+)*$/,
    readMarkdown: readTaskHeadings,
  },
  {
    name: 'Superpowers',
    places: ['docs/superpowers/plans/*.md'],
    shared: true,
    ids: /^\d+(?:\.\d+)*$/,
    readMarkdown: readTaskHeadings,
  },
  {
    name: 'Task Master',
    places: ['.taskmaster/tasks/tasks.json'],
    settings: ['../state.json', '../config.json'],
    ids: /^\d+$/,
    readJson: readTaskMaster,
  },
  { name: 'Task Master', places: ['tasks/tasks.json'], shared: true, ids: /^\d+$/, readJson: readTaskMaster },
];

/** Tools whose plans are not run in place: `ralph-loop plan` drafts stories from them. A place may be a folder. */
export const ONLY_RECOGNISED: readonly { name: string; places: string[] }[] = [
  { name: 'Beads', places: ['.beads/issues.jsonl', '.beads/'] },
  {
    name: 'BMAD',
    places: [
      '_bmad-output/*/sprint-status.yaml',
      '_bmad-output/',
      ...['', '*/', 'docs/*/'].map((folder) => `${folder}sprint-status.yaml`),
    ],
  },
  { name: 'Backlog.md', places: ['backlog/tasks/', '.backlog/tasks/', 'backlog.config.yml'] },
];
