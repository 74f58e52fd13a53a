import { ADAPTERS } from '../agents/adapters';
import type { AgentName } from '../config/config';

export const WORKFLOW_FILE = '.github/workflows/ralph-loop.yml';
/** The runner travels with the repository, so a workflow runs the very version that wrote it and downloads none. */
export const RUNNER_FILE = '.github/ralph-loop.tar.gz';

/** The repository secret that logs each agent in. */
export const SECRETS: Record<AgentName, string> = {
  cursor: 'CURSOR_API_KEY',
  claude: 'ANTHROPIC_API_KEY',
  codex: 'CODEX_API_KEY',
  gemini: 'GEMINI_API_KEY',
  copilot: 'COPILOT_GITHUB_TOKEN',
  opencode: 'OPENCODE_API_KEY',
};

const INSTALL_CURSOR =
  'curl -fsS https://cursor.com/install | bash && echo "$HOME/.local/bin" >> "$GITHUB_PATH"';

const CHECKOUT = `      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Unpack the runner
        run: tar -xzf "$GITHUB_WORKSPACE/${RUNNER_FILE}" -C "$RUNNER_TEMP"`;

const RALPH = 'node "$RUNNER_TEMP/ralph-loop/cli.js"';

/** `agent` is unset for a custom command. `folder` is the root from the top, and `plan` the plan from the root. */
export function workflowText({
  agent,
  folder,
  plan,
}: {
  agent?: AgentName;
  folder: string;
  plan: string;
}): string {
  const install =
    agent &&
    `\n      - name: Install the agent\n        run: ${agent === 'cursor' ? INSTALL_CURSOR : ADAPTERS[agent].install}`;
  const login = agent && `\n          ${SECRETS[agent]}: \${{ secrets.${SECRETS[agent]} }}`;
  return `# Works on every ready story at once, each on a runner of its own, and opens one pull request. It never merges.
# If your verifiers need more than Node, add the steps that install it to "work" and "land".
name: Ralph Loop

on:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ralph-loop

env:
  RALPH_PLAN: ${JSON.stringify(plan)}

defaults:
  run:
    shell: bash
    working-directory: ${JSON.stringify(folder || '.')}

jobs:
  list:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    outputs:
      stories: \${{ steps.list.outputs.stories }}
    steps:
${CHECKOUT}
      - name: List the ready stories
        id: list
        run: |
          stories=$(${RALPH} ci list --plan "$RALPH_PLAN")
          echo "stories=$stories" >> "$GITHUB_OUTPUT"

  work:
    needs: list
    if: needs.list.outputs.stories != '[]'
    runs-on: ubuntu-latest
    timeout-minutes: 240
    strategy:
      fail-fast: false
      max-parallel: 4
      matrix:
        # Each is a story's place in the plan. No text of a story ever reaches this file.
        story: \${{ fromJSON(needs.list.outputs.stories) }}
    steps:
${CHECKOUT}${install ?? ''}
      - name: Work on the story
        env:
          STORY: \${{ matrix.story }}${login ?? ''}
        run: ${RALPH} ci work "$RUNNER_TEMP/bundles" "$STORY" --plan "$RALPH_PLAN"${agent ? ` --agent ${agent}` : ''}
      - uses: actions/upload-artifact@v4
        if: \${{ !cancelled() }}
        with:
          name: story-\${{ matrix.story }}
          path: \${{ runner.temp }}/bundles
          if-no-files-found: ignore

  land:
    needs: [list, work]
    if: \${{ !cancelled() && needs.list.result == 'success' && needs.list.outputs.stories != '[]' }}
    runs-on: ubuntu-latest
    timeout-minutes: 240
    permissions:
      contents: write
      pull-requests: write
    steps:
${CHECKOUT}
      - uses: actions/download-artifact@v4
        with:
          pattern: story-*
          merge-multiple: true
          path: \${{ runner.temp }}/bundles
      - name: Land the stories
        run: |
          # Exit code 1 says only that stories are left.
          ${RALPH} ci land "$RUNNER_TEMP/bundles" --plan "$RALPH_PLAN" || [ $? -eq 1 ]
          ${RALPH} report --plan "$RALPH_PLAN" > "$RUNNER_TEMP/report.md"
          cat "$RUNNER_TEMP/report.md" >> "$GITHUB_STEP_SUMMARY"
      - name: Open the pull request
        env:
          GH_TOKEN: \${{ github.token }}
        run: |
          if [ "$(git rev-parse HEAD)" = "$GITHUB_SHA" ]; then echo 'No story landed.'; exit 1; fi
          branch="ralph/ci-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT"
          head -c 60000 "$RUNNER_TEMP/report.md" > "$RUNNER_TEMP/body.md"
          gh auth setup-git
          git push origin "HEAD:refs/heads/$branch"
          gh pr create --base "$GITHUB_REF_NAME" --head "$branch" --title 'Stories from Ralph Loop' --body-file "$RUNNER_TEMP/body.md"
`;
}
