export interface ToastProps {
  message: string;
  action?: { label: string; onPress: () => void };
}

/** Reports a finished action without interrupting. */
export function Toast({ message, action }: ToastProps) {
  return (
    <div role="status">
      {message}
      {action && <button onClick={action.onPress}>{action.label}</button>}
    </div>
  );
}
