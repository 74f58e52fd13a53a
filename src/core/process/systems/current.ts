import { bsd } from './bsd';
import { linux } from './linux';
import type { System } from './system';
import { windows } from './windows';

const SYSTEMS: Partial<Record<NodeJS.Platform, System>> = { linux, win32: windows };

export const system = SYSTEMS[process.platform] ?? bsd;
