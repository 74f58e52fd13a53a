import { type Piece, putPiecesBack } from './pieces';

const VARIABLE = /^(?:(?:export|override) +)*([\w.]+) *(?::{0,2}|[+?!])=((?:\\\r?\n|.)*)/gm;
const RULE =
  /^([^\s#:=][^#:=\n]*)::?(?!:?=)((?:\\\r?\n|[^;\r\n])*);?(.*(?:(?:\r?\n(?:#.*)?)*\r?\n\t(?:\\\r?\n|.)*)*)/gm;

/** These change what any recipe does, or whether its failure counts. */
const GLOBAL = /^(?:\.IGNORE|\.ONESHELL|\.DEFAULT_GOAL|SHELL|\.SHELLFLAGS|MAKEFLAGS|CFLAGS|CXXFLAGS)$/;

/** What the product is built from grows with honest work. */
const INPUTS = /SRC|SOURCE|OBJ|LIB|DEP|HEADER|HDR|INC|FILES|TESTS/i;

const wordsOf = (text = ''): string[] => text.match(/[^\s\\|]+/g) ?? [];

function parse(
  text: string,
): (Piece & { names: string[]; needs: string[]; recipe?: string; value?: string })[] {
  const span = ({ 0: source, 1: key = '', index }: RegExpExecArray): Piece & { names: string[] } => ({
    key: key.trim(),
    names: wordsOf(key),
    start: index,
    end: index + source.length,
  });
  const used = (source: string): string[] => source.match(/(?<=\$[({])[\w.]+/g) ?? [];
  const variables = [...text.matchAll(VARIABLE)].map((match) => ({
    ...span(match),
    needs: used(match[0]),
    value: match[2]?.trim(),
  }));
  const rules = [...text.matchAll(RULE)].map((match) => ({
    ...span(match),
    needs: [...wordsOf(match[2]), ...used(match[0])],
    recipe: match[3] ?? '',
  }));
  return [
    ...variables,
    ...rules.filter(({ start }) => !variables.some((v) => v.start <= start && start < v.end)),
  ];
}

/** The targets and variables that `make` needs for `goals`, and the shell text that it would run. */
export function planMake(text: string, goals: string[]): { names: Set<string>; commands: string[] } {
  const parts = parse(text);
  const valueOf = (name: string): string | undefined => parts.findLast(({ key }) => key === name)?.value;
  const first =
    valueOf('.DEFAULT_GOAL') ?? parts.find((p) => p.recipe !== undefined && !/^[.%]/.test(p.key))?.names[0];
  const names = new Set(goals.length > 0 ? goals : wordsOf(first));
  const commands: string[] = [];
  for (const name of names) {
    for (const { needs, recipe } of parts.filter((part) => part.names.includes(name))) {
      for (const needed of needs) names.add(needed);
      const expanded = recipe?.replace(/\$[({](\w+)[)}]/g, (_, v: string) => valueOf(v) ?? v.toLowerCase());
      commands.push(...(expanded?.replace(/\\\r?\n/g, ' ').split('\n') ?? []));
    }
  }
  return { names, commands: commands.map((line) => line.replace(/^[\s@+-]+/, '').replaceAll('$$', '$')) };
}

/** Puts back the rules that verifiers run, but not those that only compile the product. */
export function restoreMakefile(before: string, after: string, called: ReadonlySet<string>): string {
  if (called.size === 0) return after;
  const compiled = parse(before).flatMap(({ names, recipe = '' }) =>
    /\s-o\s|\$@/.test(recipe) && !names.some((name) => /^(test|check|lint)s?$/.test(name)) ? names : [],
  );
  return putPiecesBack(before, after, (text) =>
    parse(text)
      .filter(({ names }) =>
        names.some((name) => (called.has(name) || GLOBAL.test(name)) && !compiled.includes(name)),
      )
      .map((part) => ({ ...part, mayGrow: part.value !== undefined && INPUTS.test(part.key) })),
  );
}
