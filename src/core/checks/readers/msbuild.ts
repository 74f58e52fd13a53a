import type { Format } from './reader';

/** The C# compiler stops after the first of these steps that has an error. */
const EARLY_STEPS: [string, RegExp][] = [
  ['restore', /^(?:NU1|NETSDK1|MSB4)\d+$/],
  ['syntax', /^CS(?:10(?:0[1-39]|1[0-2]|2[2-8]|3[1-9]|4[01]|56)|15(?:1[349]|2[059])|1733|8124|8803)$/],
  ['declarations', /^CS0(?:10[12]|11[15]|234|246|53[45]|738)$/],
];

/** `dotnet build`: `File.cs(3,9): warning CS8602: Message [Project.csproj]`. TypeScript has its own reader. */
export const msbuild: Format = (found) => ({
  rules: [
    [
      /^ *(?:\d+(?::\d+)?>)?(\S.*?)(?:\((\d+)(?:,(\d+))?[\d,-]*\))? ?: (?:fatal )?(error|warning) (?!TS\d)([A-Za-z]+\d+)?: (.*)$/,
      (origin = '', line, column, severity, code, text = '') => {
        const [suffix = '', project] = / \[([^[\]]+?\.(?:\w*proj|slnx?))(?:::[^[\]]*)?\]$/.exec(text) ?? [];
        const step = EARLY_STEPS.find(([, codes]) => severity === 'error' && codes.test(code ?? ''));
        found.diagnostic({
          file: /\.\w+$/.test(origin) ? origin : undefined, // Else a tool: `CSC`, `MSBUILD`.
          line,
          column,
          code,
          severity,
          message: text.slice(0, text.length - suffix.length),
          stage: project ? `msbuild ${found.paths.relative(project)}` : 'msbuild',
          stoppedAt: step?.[0],
        });
      },
    ],
  ],
});
