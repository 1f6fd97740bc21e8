import { useEffect, useState } from "react";

/** Long work, with its stage and how long it has taken. */
export function Progress({ stage }: { stage: string | null }) {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSeconds((before) => before + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <>
      <div className="progress" role="progressbar" aria-label="Analysis" />
      <p>
        {stage ?? "Working"} <span aria-hidden="true">· {seconds} s</span>
      </p>
    </>
  );
}
