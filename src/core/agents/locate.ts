import path from 'node:path';
import type { AgentName } from '../config/values';
import { AGENT_NAMES } from '../config/values';
import { variable } from '../process/environment';
import { findProgram } from '../process/find';
import { ADAPTERS } from './adapters';

/**
 * The absolute path of an agent's CLI. An installer adds its folder to the PATH of new terminals only, so an editor
 * that was running, or was started from the Dock, has to look there itself.
 */
export function locateAgent(name: AgentName): string | undefined {
  const { program, installedIn = [] } = ADAPTERS[name];
  const places = installedIn.flatMap(([base, folder]) => {
    const start = variable(process.env, base);
    return start ? path.resolve(start, folder, program) : [];
  });
  return [program, ...places].map((place) => findProgram(place)).find(Boolean);
}

/** In order of preference, with those on the PATH first. */
export function installedAgents(): AgentName[] {
  const onPath = AGENT_NAMES.filter((name) => findProgram(ADAPTERS[name].program));
  return [...onPath, ...AGENT_NAMES.filter((name) => !onPath.includes(name) && locateAgent(name))];
}
