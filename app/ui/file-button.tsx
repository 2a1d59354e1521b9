import type { JSX, TargetedEvent } from "preact";

export const DOCUMENT_TYPES = ".pdf,.png,.jpg,.jpeg,.tif,.tiff";

interface Props {
  accept: string;
  multiple?: boolean;
  primary?: boolean;
  onFiles(files: File[]): unknown;
  children: string;
}

/** A real file input that looks like a button. */
export function FileButton({ accept, multiple, primary, onFiles, children }: Props): JSX.Element {
  const onChange = ({ currentTarget: input }: TargetedEvent<HTMLInputElement>): void => {
    const files = [...(input.files ?? [])];
    // Otherwise choosing the same file again would be no change.
    input.value = "";
    if (files.length) onFiles(files);
  };
  return (
    <label class={primary ? "button primary" : "button"}>
      {children}
      <input type="file" accept={accept} multiple={multiple} onChange={onChange} />
    </label>
  );
}
