import path from 'node:path';
import { readIfPresent } from '../process/files';

export const GUIDE_FILE = 'AGENTS.md';

const CONVENTIONS = `## Conventions

- Follow the style of the code around your change.
- Add a test for each new behaviour.
- Fix the cause of a failure. Do not weaken, skip or delete a check to make it pass.
`;

/** A first AGENTS.md. Agents read it, so it is in English. */
export function agentsGuide(commands: string[]): string {
  const checks = `## Checks\n\nWork is done when these pass:\n\n\`\`\`sh\n${commands.join('\n')}\n\`\`\`\n\n`;
  return `# Notes for coding agents\n\n${commands.length > 0 ? checks : ''}${CONVENTIONS}`;
}

/** Whether a file is the AGENTS.md that setting up writes. Like the configuration, it is then no work of the user's. */
export function isFirstGuide(root: string, file: string): boolean {
  const text = file === GUIDE_FILE ? readIfPresent(path.join(root, file))?.toString() : undefined;
  return text === agentsGuide(text?.match(/(?<=```sh\n)[^`]*(?=\n```)/) ?? []);
}
