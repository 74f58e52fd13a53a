import { maskSecrets } from '../process/secrets';
import { bullets, quoted, type Section, shareOut } from './fit';

/** A change, arranged for an agent that judges it. */
export interface ShownChange {
  /** The patches of each kind of file. */
  source: string;
  tests: string;
  /** The paths of those that no person wrote. */
  generated: string[];
}

const GENERATED = [
  /(^|\/)([^/]*[.-]lock(\.(json|ya?ml|hcl))?|bun\.lockb|npm-shrinkwrap\.json|go\.(work\.)?sum|[^/]*\.lockfile|Package\.resolved)$/,
  /(^|\/)(dist|node_modules|vendor|_*generated_*|__snapshots__)\//i,
  /\.(min\.(js|css)|(js|css)\.map|snap|(g|g\.i|designer)\.cs|(gen|generated)\.\w+|pb\.\w+)$|_pb2\.py$|ModelSnapshot\.cs$/i,
];

/** What is shown of a file at the least, however many there are. */
const LEAST_BYTES = 1000;
const PATCH_BYTES = 12_000;

export const isGenerated = (path: string): boolean => GENERATED.some((pattern) => pattern.test(path));

/** The patch, quoted, with its longest files cut, so that one of them does not crowd out the rest. */
function evened(patch: string): string {
  const texts = maskSecrets(patch).split(/^(?=diff --git )/m);
  const files = texts.map((text) => ({ text: quoted(text), weight: 1, source: 'the file' }));
  shareOut(files, Math.max(PATCH_BYTES, LEAST_BYTES * files.length));
  return files.map(({ text }) => text).join('\n');
}

export const diffSections = ({ source, tests, generated }: ShownChange): Section[] => [
  { heading: 'The diff of the source', text: evened(source), weight: 12 },
  { heading: 'The diff of the tests', text: evened(tests), weight: 4 },
  { heading: 'Lock files and generated files that changed', text: quoted(bullets(generated)), weight: 1 },
];
