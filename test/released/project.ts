// What the script that writes the fixtures and the tests that read them both know of the project.
import fs from 'node:fs';
import path from 'node:path';

/** The user's uncommitted work. The first is staged, and the last is ignored. */
export const USER_FILES = {
  'staged.txt': 'staged\n',
  'dirty.txt': 'mine\r\nmixed\n',
  'メモ/my notes.txt': '日本語',
  '.env': 'TOKEN=never-in-git\n',
};

export const PROMISE = "echo '<promise>COMPLETE</promise>'";

/** The agent is a shell script in the home folder, so it is in no fixture. `$id` is its story. */
export const AGENT = { command: ['sh', '-c', 'id=$RALPH_STORY_ID; . "$HOME/agent.sh"'] };

export function setAgent(sandbox, script) {
  fs.writeFileSync(path.join(sandbox.home, 'agent.sh'), `${script}\n`);
}

/** What Cursor sends its hook. */
export const cursorEvent = (sandbox, event, fields) =>
  JSON.stringify({
    conversation_id: 'conversation-1',
    generation_id: `generation-${fields.loop_count ?? 0}`,
    hook_event_name: event,
    cursor_version: '2.4.0',
    workspace_roots: [sandbox.root],
    ...fields,
  });
