import type { ButtonHTMLAttributes } from 'react';
import type { Tone } from './types';

export interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  /** How much attention the action draws. */
  tone?: Tone;
  /** Blocks presses while the action runs. */
  busy?: boolean;
}

/** Starts an action when pressed. */
export function Button({ tone = 'neutral', busy = false, disabled, ...rest }: ButtonProps) {
  return <button type="button" data-tone={tone} disabled={busy || disabled} {...rest} />;
}
