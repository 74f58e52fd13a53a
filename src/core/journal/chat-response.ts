import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Project } from '../git/project';
import { removePath } from '../process/files';
import { retrieve, store } from './stored';

// Cursor tells one hook what the agent said, and another that it has stopped.

interface Response {
  conversation: string;
  text: string;
}

/** The two are processes of their own, and the second may be the quicker. */
const PATIENCE_MS = 1500;

const responseFile = ({ treeStore }: Project): string => path.join(treeStore, 'chat-response.json');

export const noteResponse = (project: Project, response: Response): void =>
  store(responseFile(project), response);

export function forgetResponse(project: Project): void {
  removePath(responseFile(project));
}

/** The conversation's latest response. It is given once, so that an old promise never counts for a later turn. */
export async function takeResponse(project: Project, conversation: string): Promise<string | undefined> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const response = retrieve(responseFile(project)) as Response | undefined;
    if (response?.conversation === conversation) {
      forgetResponse(project);
      return response.text;
    }
    if (Date.now() > deadline) return undefined;
    await setTimeout(50);
  }
}
