import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "../../ui/button";
import { Row } from "../../ui/layout";
import { Table } from "../../ui/table";

/** A table that draws `pageSize` more rows at a time. */
export function PagedTable<Item>({
  pageSize,
  rows,
  ...table
}: ComponentProps<typeof Table<Item>> & { pageSize: number }): ReactNode {
  const [count, setCount] = useState(pageSize);
  return (
    <>
      <Table {...table} rows={rows.slice(0, count)} />
      {rows.length > count && (
        <Row justify="center">
          <Button onPress={() => setCount(count + pageSize)}>Show more ({rows.length - count} left)</Button>
        </Row>
      )}
    </>
  );
}
