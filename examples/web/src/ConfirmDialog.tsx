import { Button } from './Button';
import type { Tone } from './types';

export interface ConfirmDialogProps {
  open: boolean;
  /** The question, such as "Delete this address?". */
  title: string;
  /** Names the action, such as "Delete". */
  confirmLabel: string;
  tone?: Tone;
  onConfirm: () => void;
  onCancel: () => void;
}

/** Interrupts with a question that must be answered before going on. */
export function ConfirmDialog({ open, title, confirmLabel, tone = 'primary', onConfirm, onCancel }: ConfirmDialogProps) {
  if (!open) return null;
  return (
    <div role="alertdialog" aria-label={title}>
      <h2>{title}</h2>
      <Button onClick={onCancel}>Cancel</Button>
      <Button tone={tone} onClick={onConfirm}>
        {confirmLabel}
      </Button>
    </div>
  );
}
