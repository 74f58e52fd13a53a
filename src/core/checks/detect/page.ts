import path from 'node:path';
import type { PageVerifier } from '../../config/config';
import { projectFiles } from '../files';
import { packageManager } from './dependencies';
import { asWord, isSample, readManifest, readText, shallowestFirst } from './project';

const DEV_SERVERS = [
  { command: /(?:^|[\s"'])vite(?:\s+(?:dev|serve))?(?=$|\s+[-&]|["'])/, port: 5173 },
  { command: /(?:^|[\s"'])next(?:\s+dev)?(?=$|\s+[-&]|["'])/, port: 3000 },
];

/** A check of the start page of a Vite, Next.js or ASP.NET project. It is only ever proposed, never assumed. */
export function proposePage(root: string): PageVerifier | undefined {
  const files = projectFiles(root).filter((file) => !isSample(file));
  const propose = (name: RegExp, pageOf: typeof nodePage): PageVerifier[] =>
    shallowestFirst(files.filter((file) => name.test(file) && asWord(file))).flatMap((manifest) => {
      const prefix = manifest.replace(/[^/]*$/, '');
      const beside = files.filter((file) => file.startsWith(prefix)).map((file) => file.slice(prefix.length));
      return pageOf(manifest, path.join(root, prefix), beside) ?? [];
    });
  return propose(/(?:^|\/)package\.json$/, nodePage)[0] ?? propose(/\.(?:cs|fs|vb)proj$/, aspNetPage)[0];
}

/** `manifest` is from the root, and `files` from its `folder`. */
function nodePage(manifest: string, folder: string, files: string[]): PageVerifier | undefined {
  const config = readText(folder, files.find((file) => file.startsWith('vite.config.')) ?? '');
  if (/\blib\s*:/.test(config) && !files.includes('index.html')) return undefined;
  for (const name of ['dev', 'start', 'serve']) {
    const script = String(readManifest(folder).scripts?.[name]);
    const server = DEV_SERVERS.find(({ command }) => command.test(script));
    if (!server) continue;
    const port =
      /\s(?:--port|-p)[= ](\d+)|\bPORT=(\d+)/.exec(script)?.slice(1).find(Boolean) ??
      /\bserver\s*:\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*?\bport\s*:\s*(\d+)/.exec(config)?.[1] ??
      server.port;
    const [inner, run] = [asWord(path.posix.dirname(manifest)), `${packageManager(folder)} run ${name}`];
    return { page: `http://localhost:${port}/`, serve: inner ? `cd ${inner} && ${run}` : run };
  }
  return undefined;
}

function aspNetPage(project: string, folder: string, files: string[]): PageVerifier | undefined {
  if (!/Microsoft\.NET\.Sdk\.(?:Web|BlazorWebAssembly)\b/.test(readText(folder, path.basename(project))))
    return undefined;
  const program = files.filter((file) => /^(?:Program|Startup)\.\w+$/.test(file));
  const code = program.map((file) => readText(folder, file)).join('\n');
  const hasPages = files.some((file) => /\.(?:cshtml|razor)$|^wwwroot\/index\.html$/.test(file));
  // An API answers 404 at `/`, and a check that is red from the start would become part of the work.
  if (!hasPages && /\.Map[A-Z]/.test(code) && !/\.MapGet\(\s*"\/"|\.MapFallback/.test(code)) return undefined;
  const settings = readText(folder, 'Properties', 'launchSettings.json').replace(/"iisSettings"[^}]*\}/, '');
  const address = `http://localhost:${/"applicationUrl"[^\n]*?http:\/\/localhost:(\d+)/.exec(settings)?.[1] ?? 5000}`;
  return {
    page: `${address}/`,
    serve: `dotnet run --project ${asWord(project) ?? '.'} -- --urls ${address}`,
  };
}
