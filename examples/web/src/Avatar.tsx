export function Avatar({ name, src, size = 'md' }: { name: string; src?: string; size?: 'sm' | 'md' | 'lg' }) {
  return <span data-size={size}>{src ? <img src={src} alt={name} /> : name[0]}</span>;
}
