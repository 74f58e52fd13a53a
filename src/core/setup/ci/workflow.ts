import { t } from '@vscode/l10n';
import { ADAPTERS } from '../../agents/adapters';
import type { Install } from '../../checks/detect/dependencies';
import type { AgentName } from '../../config/values';
import { RalphError } from '../../error';

export const WORKFLOW_FILE = '.github/workflows/ralph-loop.yml';
/** The runner travels with the repository, so a workflow runs the very version that wrote it and downloads none. */
export const RUNNER_FILE = '.github/ralph-loop.tar.gz';

const INSTALL_CURSOR =
  'curl -fsS https://cursor.com/install | bash && echo "$HOME/.local/bin" >> "$GITHUB_PATH"';
/** Ubuntu denies a sandbox the user namespace that it needs. */
const ALLOW_SANDBOX = 'sudo sysctl -e -w kernel.apparmor_restrict_unprivileged_userns=0';
const INSTALL_SANDBOX = ['sudo apt-get update -qq', 'sudo apt-get install -y -qq bubblewrap'];

const RALPH = 'node "$RUNNER_TEMP/ralph-loop/cli.js"';
const AS_TEXT = `# The runner obeys commands in a step's output, and this one prints titles and agents' words.
          token=$(node -p 'crypto.randomUUID()'); echo "::stop-commands::$token"; trap 'echo "::$token::"' EXIT`;

interface Workflow {
  /** Unset for a custom command. */
  agent?: AgentName;
  /** The root, from the top. */
  folder: string;
  /** From the root. */
  plan: string;
  /** The file that names the project's Node, from the top. */
  nodeFile?: string;
  installs?: Install[];
  /** The configuration's `setup` runs by itself, in place of the installs that were found. */
  hasSetup?: boolean;
  hasSandbox?: boolean;
}

/** A path as a value. GitHub would run an expression in it, and not every key has a way to escape one. */
function quoted(file: string): string {
  if (!file.includes('${{')) return JSON.stringify(file);
  throw new RalphError('usage', t`A workflow would take part of ${file} for an expression.`, t`Rename it.`);
}

const step = (name: string, commands: string[]): string =>
  commands.length === 0
    ? ''
    : `\n      - name: ${name}\n        run: |${commands.map((line) => `\n          ${line}`).join('')}`;

const checkoutSteps = (nodeFile?: string): string => `      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          ${nodeFile ? `node-version-file: ${quoted(nodeFile)}` : 'node-version: lts/*'}
          package-manager-cache: false
      - name: Unpack the runner
        run: tar -xzf "$GITHUB_WORKSPACE/${RUNNER_FILE}" -C "$RUNNER_TEMP"`;

function dependencySteps({ installs = [], hasSetup, hasSandbox }: Workflow): string {
  const tools = new Set(installs.flatMap(({ tool }) => tool ?? []));
  const commands = installs.filter(({ isGlobal }) => isGlobal ?? !hasSetup).map(({ command }) => command);
  // Bash goes on after a failure to the left of `&&`.
  const lines = (all: Iterable<string>): string[] => [...all].flatMap((command) => command.split(' && '));
  return (
    step('Install the sandbox', hasSandbox ? [...INSTALL_SANDBOX, ALLOW_SANDBOX] : []) +
    step('Install the package manager', lines(tools)) +
    step('Install the dependencies', lines(commands))
  );
}

function agentSteps(agent?: AgentName): string {
  if (!agent) return '';
  const install = step('Install the agent', [agent === 'cursor' ? INSTALL_CURSOR : ADAPTERS[agent].install]);
  return install + step("Allow the agent's sandbox", agent === 'codex' ? [ALLOW_SANDBOX] : []);
}

export function workflowText(workflow: Workflow): string {
  const { agent, folder, plan, nodeFile } = workflow;
  const [checkout, dependencies] = [checkoutSteps(nodeFile), dependencySteps(workflow)];
  const secret = agent && ADAPTERS[agent].keyVariable;
  const login = secret && `\n          ${secret}: \${{ secrets.${secret} }}`;
  return `# Works on every ready story at once, each on a runner of its own, and opens one pull request. It never merges.
# If your verifiers need a toolchain that GitHub's runner lacks, add the steps that install it to "work" and "land".
name: Ralph Loop

on:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ralph-loop

env:
  RALPH_PLAN: ${quoted(plan)}

defaults:
  run:
    shell: bash
    working-directory: ${quoted(folder || '.')}

jobs:
  list:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    outputs:
      stories: \${{ steps.list.outputs.stories }}
    steps:
${checkout}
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
${checkout}${dependencies}${agentSteps(agent)}
      - name: Work on the story
        env:
          STORY: \${{ matrix.story }}${login ?? ''}
        run: |
          ${AS_TEXT}
          ${RALPH} ci work "$RUNNER_TEMP/bundles" "$STORY" --plan "$RALPH_PLAN"${agent ? ` --agent ${agent}` : ''}
      - uses: actions/upload-artifact@v7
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
${checkout}${dependencies}
      - uses: actions/download-artifact@v8
        with:
          pattern: story-*
          merge-multiple: true
          path: \${{ runner.temp }}/bundles
      - name: Land the stories
        run: |
          ${AS_TEXT}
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
