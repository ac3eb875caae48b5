import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "./button";
import { Muted, Row } from "./layout";
import { Table } from "./table";

const ROWS_AT_A_TIME = 100;

/** A table of any length. It draws the first rows, says how many there are, and draws more on request. */
export function LongTable<Item>({ rows, ...table }: ComponentProps<typeof Table<Item>>): ReactNode {
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  return (
    <>
      <Table {...table} rows={rows.slice(0, shown)} />
      {rows.length > shown && (
        <Row>
          <Muted>
            The first {shown.toLocaleString("en")} of {rows.length.toLocaleString("en")}.
          </Muted>
          <Button onPress={() => setShown(shown + ROWS_AT_A_TIME)}>Show more</Button>
        </Row>
      )}
    </>
  );
}
