import { oneLine } from '../../core/api';

/** Text for a notification, which would turn `[words](command:id)` into a link that runs a command. */
export const withoutLinks = (text: string): string => oneLine(text, 1000).replaceAll('](', '] (');

/** Text for the status bar or a quick pick, which would draw `$(name)` as an icon. */
export const withoutIcons = (text: string, length?: number): string =>
  oneLine(text, length).replace(/\$(?=\([\w~-]+\))/g, '\\$');
