export const TrashIcon = () => (
  <svg viewBox="0 0 16 16">
    <path d="M3 4h10l-1 10H4zM6 2h4v1H6z" />
  </svg>
);

export const PlusIcon = () => (
  <svg viewBox="0 0 16 16">
    <path d="M7 2h2v5h5v2H9v5H7V9H2V7h5z" />
  </svg>
);
