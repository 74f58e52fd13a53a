import { type Piece, putPiecesBack } from './pieces';

interface Element {
  name: string;
  /** The opening tag, with its white space made regular. */
  tag: string;
  start: number;
  /** Where the closing tag begins. Unset for `<empty />`. */
  close?: number;
  end: number;
  children: Element[];
}

/** Whether an element decides checks (`fixed`), or is a member of the build that may not be dropped. */
type Role = (element: Element, source: string) => 'fixed' | 'member' | undefined;

const TAG = /<!--[^]*?-->|<!\[CDATA\[[^]*?\]\]>|<(\/?)([\w.:-]+)(?:"[^"]*"|'[^']*'|[^<>"'])*>/g;

function parse(text: string): Element {
  const top: Element = { name: '', tag: '', start: 0, close: text.length, end: text.length, children: [] };
  const open = [top];
  for (const { 0: tag, 1: closing, 2: name, index } of text.matchAll(TAG)) {
    if (!name) continue;
    const end = index + tag.length;
    if (closing) {
      if (open.length > 1) Object.assign(open.pop() ?? {}, { close: index, end });
      continue;
    }
    const element: Element = { name, tag: tag.replace(/\s+/g, ' '), start: index, end, children: [] };
    open.at(-1)?.children.push(element);
    if (!tag.endsWith('/>')) open.push(element);
  }
  return top;
}

/** Puts a piece under the parents that it had, whose conditions apply to it, and makes those that are gone. */
function insertUnder(parents: Element[], text: string, piece: string): string {
  let host = parse(text);
  const missing = [...parents];
  for (const [depth, parent] of parents.entries()) {
    const same = host.children.find(({ tag, close }) => close && (depth === 0 || tag === parent.tag));
    if (!same) break;
    host = same;
    missing.shift();
  }
  const wrapped = missing.reduceRight((inner, { tag, name }) => `${tag}${inner}</${name}>`, piece);
  return `${text.slice(0, host.close)}${wrapped}\n${text.slice(host.close)}`;
}

function piecesOf(text: string, role: Role, element = parse(text), parents: Element[] = []): Piece[] {
  return element.children.flatMap((child): Piece[] => {
    const source = text.slice(child.start, child.end);
    const kind = role(child, source);
    if (!kind) return piecesOf(text, role, child, [...parents, child]);
    const identity = kind === 'member' ? source.replace(/\s+/g, '') : child.name;
    return [
      {
        key: [...parents.slice(1).map(({ tag }) => tag), identity].join(),
        start: child.start,
        end: child.end,
        mayBeNew: kind === 'member',
        insert: (into, piece) => insertUnder(parents, into, piece),
      },
    ];
  });
}

const MSBUILD_CHECKS =
  /^(\w*NoWarn|\w*Warnings\w*|WarningLevel|Nullable|Analysis\w+|CodeAnalysis\w+|RunAnalyzers\w*|EnableNETAnalyzers|EnforceCodeStyleInBuild|Features|Is(Test|TestingPlatform)\w+|VSTest\w+|RunSettingsFilePath|EnableDefault(Compile)?Items|DefaultItemExcludes\w*|DefineConstants|SkipCompilerExecution|\w*AnalyzerConfigFiles|EditorConfigFiles|ImportDirectoryBuild\w+|Target|Import)$/i;

const msbuildRole: Role = ({ name, tag }) =>
  MSBUILD_CHECKS.test(name) || /^<(Compile|Analyzer) .*\b(Remove|Exclude) ?=/i.test(tag)
    ? 'fixed'
    : undefined;

const MAVEN_CHECKS =
  /^(skip\w*|test|groups|excludedGroups|testFailureIgnore|testSourceDirectory|failOnWarning|showWarnings|compilerArgs?|(test)?[eE]xcludes|maven\.test\..*|surefire\..*|.*\.(skip|failOn\w+))$/;
const MAVEN_PLUGINS = /<artifactId>[^<]*(surefire|failsafe|checkstyle|pmd|spotbugs|spotless|jacoco|enforcer)/;

const mavenRole: Role = ({ name }, source) => {
  if (name === 'module') return 'member';
  return MAVEN_CHECKS.test(name) || (name === 'plugin' && MAVEN_PLUGINS.test(source)) ? 'fixed' : undefined;
};

const restorer =
  (role: Role) =>
  (before: string, after: string): string =>
    putPiecesBack(before, after, (text) => piecesOf(text, role));

export const restoreMsbuild = restorer(msbuildRole);
export const restoreMaven = restorer(mavenRole);
export const restoreXmlSolution = restorer(({ name }) => (name === 'Project' ? 'member' : undefined));
