import type { AgentName } from '../config/values';
import type { Adapter } from './adapter';
import { claude } from './adapters/claude';
import { codex } from './adapters/codex';
import { copilot } from './adapters/copilot';
import { cursor } from './adapters/cursor';
import { gemini } from './adapters/gemini';
import { opencode } from './adapters/opencode';

export const ADAPTERS: Record<AgentName, Adapter> = { cursor, claude, codex, gemini, copilot, opencode };
