export { Avatar } from './Avatar';
export { Button } from './Button';
export { ConfirmDialog } from './ConfirmDialog';
export { Switch } from './Switch';
export { Tabs } from './Tabs';
export { TextField } from './TextField';
export { Toast } from './Toast';
export * from './icons';
export type { Tone } from './types';
