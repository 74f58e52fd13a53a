export interface Button {
  title: string;
  command: string;
  args?: unknown[];
}

export interface Notice {
  level: 'info' | 'warning' | 'error';
  text: string;
  buttons: Button[];
}
