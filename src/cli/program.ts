import { t } from '@vscode/l10n';
import { Command as Parser, CommanderError } from 'commander';
import { version } from '../../package.json';
import { flagOf, flagsOf, RalphError, widthOf } from '../core/api';
import { type Options, OPTIONS } from './options';
import { session } from './session';
import { type Command, commandGroups } from './table';

// A hook with a loop needs nearly all of this bundle, so it has none of its own.
export { answer } from './hook-answer';

interface Parsed {
  command: Command;
  args: string[];
  options: Options;
}

export const main = (argv: string[]): Promise<number> =>
  session(async (context) => {
    const parsed = parse(argv);
    if (!parsed) return 0;
    const { command, args, options } = parsed;
    const { plan: planFile, commit, worktree } = options;
    const where = { ...context, planFile, flags: flagsOf(options), commit, worktree };
    return (await command.load())({ name: command.name, args, options, where });
  });

/** Undefined when the help or the version was asked for, and has been printed. */
function parse(argv: string[]): Parsed | undefined {
  let parsed: Parsed | undefined;
  const program = newProgram();
  for (const [group, commands] of Object.entries(commandGroups())) {
    for (const command of commands) {
      const parser = addCommand(program, command).helpGroup(group);
      parser.action(() => void (parsed = { command, args: parser.args, options: parser.opts() }));
    }
  }
  try {
    program.parse(argv.length > 0 ? argv : ['--help'], { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0)
      throw usageError(error, program.commands.find((each) => each.name() === argv[0])?.name());
  }
  return parsed;
}

function newProgram(): Parser {
  const titles: Record<string, string> = { 'Usage:': t`Usage:`, 'Options:': t`Options:` };
  const examples = [
    'ralph-loop demo',
    'ralph-loop run --max-hours 8',
    'ralph-loop fix --verify "npm test"',
    'ralph-loop run "Add tests" --completion-promise "TESTS COMPLETE" --max-iterations 10',
  ];
  const exitCodes = t`Exit codes: 0 complete, 1 work is left, 2 could not start or go on, 3 another loop is running here, 130 cancelled.`;
  return new Parser('ralph-loop')
    .description(
      t`Runs a coding agent in a loop, and lets your project's own checks decide when the work is done.`,
    )
    .version(version, '-v, --version', t`print the version`)
    .helpOption('-h, --help', t`print this help`)
    .commandsGroup(t`Help:`)
    .helpCommand('help [command]', t`print a command's options`)
    .addHelpText('after', `\n${t`Examples:`}\n  ${examples.join('\n  ')}\n\n${exitCodes}`)
    .configureHelp({
      styleTitle: (title) => titles[title] ?? title,
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace('[options]', '').trim()}`,
      displayWidth: widthOf,
    })
    .configureOutput({ writeErr: () => undefined })
    .enablePositionalOptions()
    .exitOverride();
}

function addCommand(program: Parser, { name, args, options, summary }: Command): Parser {
  const parser = program.command(name).description(summary);
  if (args) parser.arguments(args);
  for (const key of options) {
    const { value, help, parse: parseValue } = OPTIONS[key];
    const flag = flagOf(key);
    const option = parser.createOption(value ? `${flag} ${value}` : flag, help());
    if (parseValue)
      option.argParser((text, earlier) => parseValue(text, flag, process.cwd(), earlier as never));
    parser.addOption(option);
  }
  return parser;
}

/** Commander's complaints, in the user's language and with a remedy. */
function usageError({ code, message }: CommanderError, name: string | undefined): RalphError {
  const help = name ? `ralph-loop ${name} --help` : 'ralph-loop --help';
  const subject = /'(.*)'/s.exec(message)?.[1] ?? '';
  const suggestion = /\(Did you mean (?:one of )?(.*)\?\)$/.exec(message)?.[1];
  const causes: Record<string, string> = {
    'commander.unknownCommand': t`There is no command "${subject}".`,
    'commander.unknownOption': t`There is no option ${subject} here.`,
    'commander.missingArgument': t`The argument <${subject}> is missing.`,
    'commander.optionMissingArgument': t`${subject.replace(/ .*/, '')} needs a value.`,
    'commander.excessArguments': t`There are too many arguments. Text with spaces needs quotes around it.`,
  };
  const remedy = suggestion ? t`Did you mean ${suggestion}?` : t`See "${help}".`;
  return new RalphError('usage', causes[code] ?? t`That is not a command.`, remedy);
}
