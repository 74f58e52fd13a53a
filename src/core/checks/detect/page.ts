import path from 'node:path';
import type { PageVerifier } from '../../config/config';
import { projectFiles } from '../files';
import { isSample, packageManager } from './ecosystems';
import { asWord, readManifest, readText, shallowestFirst } from './project';

const DEV_SERVERS = [
  {
    command: /(?:^|[\s"'])vite(?:\s+(?:dev|serve))?(?=$|\s+[-&]|["'])/,
    port: 5173,
    config: /^vite\.config\./,
  },
  { command: /(?:^|[\s"'])next(?:\s+dev)?(?=$|\s+[-&]|["'])/, port: 3000 },
];

/** A check of the start page of a Vite, Next.js or ASP.NET project. It is only ever proposed, never assumed. */
export function proposePage(root: string): PageVerifier | undefined {
  const files = projectFiles(root).filter((file) => !isSample(file));
  const named = (name: RegExp): string[] =>
    shallowestFirst(files.filter((file) => name.test(file) && asWord(file)));
  const inFolderOf = (file: string): Folder => {
    const folder = path.posix.dirname(file);
    const own = files.filter((each) => folder === '.' || each.startsWith(`${folder}/`));
    return { root, folder, files: own.map((each) => path.posix.relative(folder, each)) };
  };
  return [
    ...named(/(?:^|\/)package\.json$/).map((file) => nodePage(inFolderOf(file))),
    ...named(/\.(?:cs|fs|vb)proj$/).map((file) => aspNetPage(inFolderOf(file), file)),
  ].find(Boolean);
}

interface Folder {
  root: string;
  /** From the root. */
  folder: string;
  /** From the folder. */
  files: string[];
}

function nodePage({ root, folder, files }: Folder): PageVerifier | undefined {
  const { scripts = {} } = readManifest(path.join(root, folder));
  for (const name of ['dev', 'start', 'serve']) {
    const script = scripts[name];
    const server = typeof script === 'string' && DEV_SERVERS.find(({ command }) => command.test(script));
    if (!server) continue;
    const configFile = files.find((file) => server.config?.test(file));
    const config = configFile ? readText(root, folder, configFile) : '';
    if (/\blib\s*:/.test(config) && !files.includes('index.html')) return undefined;
    const port =
      /\s(?:--port|-p)[= ](\d+)|\bPORT=(\d+)/.exec(script)?.slice(1).find(Boolean) ??
      /\bserver\s*:\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*?\bport\s*:\s*(\d+)/.exec(config)?.[1] ??
      server.port;
    const run = `${packageManager(path.join(root, folder))} run ${name}`;
    return {
      page: `http://localhost:${port}/`,
      serve: folder === '.' ? run : `cd ${asWord(folder) ?? '.'} && ${run}`,
    };
  }
  return undefined;
}

function aspNetPage({ root, folder, files }: Folder, project: string): PageVerifier | undefined {
  if (!/Microsoft\.NET\.Sdk\.(?:Web|BlazorWebAssembly)\b/.test(readText(root, project))) return undefined;
  const program = files.filter((file) => /^(?:Program|Startup)\.\w+$/.test(file));
  const code = program.map((file) => readText(root, folder, file)).join('\n');
  const hasPages = files.some((file) => /\.(?:cshtml|razor)$|^wwwroot\/index\.html$/.test(file));
  // An API answers 404 at `/`, and a check that is red from the start would become part of the work.
  if (!hasPages && /\.Map[A-Z]/.test(code) && !/\.MapGet\(\s*"\/"|\.MapFallback/.test(code)) return undefined;
  const launch = readText(root, folder, 'Properties', 'launchSettings.json');
  const settings = launch.replace(/"iisSettings"[^}]*\}/, '');
  const address = `http://localhost:${/"applicationUrl"[^\n]*?http:\/\/localhost:(\d+)/.exec(settings)?.[1] ?? 5000}`;
  return {
    page: `${address}/`,
    serve: `dotnet run --project ${asWord(project) ?? '.'} -- --urls ${address}`,
  };
}
