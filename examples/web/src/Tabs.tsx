import type { ReactNode } from 'react';

/** Switches between views of the same thing. */
function TabList({ children }: { children: ReactNode }) {
  return <div role="tablist">{children}</div>;
}

function Tab({ label, selected = false, onSelect }: { label: string; selected?: boolean; onSelect: () => void }) {
  return (
    <button type="button" role="tab" aria-selected={selected} onClick={onSelect}>
      {label}
    </button>
  );
}

export const Tabs = Object.assign(TabList, { Tab });
