import { forwardRef, type InputHTMLAttributes } from 'react';

export interface TextFieldProps extends InputHTMLAttributes<HTMLInputElement> {
  label: string;
  /** Shown under the field, which it marks as invalid. */
  error?: string;
}

/** Takes one line of text. */
export const TextField = forwardRef<HTMLInputElement, TextFieldProps>(({ label, error, ...rest }, ref) => (
  <label>
    {label}
    <input ref={ref} aria-invalid={Boolean(error)} {...rest} />
    {error && <small>{error}</small>}
  </label>
));
