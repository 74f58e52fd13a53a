import { insertAfter, type Piece, putPiecesBack } from './pieces';

/** A project is built only if the solution lists it, and lists a `Build.0` line for the configuration. */
const MEMBERS = [
  {
    pattern: /^Project\(.*?, *"([^"]*proj)"[^]*?^EndProject\b/gm,
    anchor: /^(?=Project\(|Global\b)/m,
  },
  {
    pattern: /^[ \t]*(\{[\w-]+\}\..*?\.(?:ActiveCfg|Build\.0)) *=.*/gm,
    anchor: /GlobalSection\(ProjectConfigurationPlatforms\).*/,
  },
];

const members = (text: string): Piece[] =>
  MEMBERS.flatMap(({ pattern, anchor }) =>
    [...text.matchAll(pattern)].map(({ 0: source, 1: key = '', index }) => ({
      key,
      start: index,
      end: index + source.length,
      mayGrow: true,
      insert: (into: string, piece: string) => insertAfter(anchor, into, piece),
    })),
  );

export const restoreSolution = (before: string, after: string): string =>
  putPiecesBack(before, after, members);
