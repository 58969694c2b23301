// How much of everything a scale asks for. The floors leave room for every corner case at the smallest scale.

export type Sizes = ReturnType<typeof sizesAt>;

export function sizesAt(scale: number) {
  const count = (perScale: number, floor: number): number => Math.max(floor, Math.round(perScale * scale));
  // Two of TPC-DI's counts per unit of scale differ between scales 3 and 5. Outside that range ours are constant.
  const between = (at3: number, at5: number): number => at3 + ((at5 - at3) * (Math.min(5, Math.max(3, scale)) - 3)) / 2;

  const customers = count(1562, 400);
  const watchRecords = count(300_000, 1000);
  const quotedSecurities = count(between(596, 676), 16);
  return {
    employees: count(5000, 100),
    companies: count(400, 20),
    companyRecords: count(500, 0),
    reportsPerCompany: between(82, 99),
    quotedSecurities,
    // A customer watches a symbol at most once, so small scales need more symbols than the market quotes.
    securities: Math.max(quotedSecurities, Math.ceil((2 * watchRecords) / customers)),
    securityRecords: count(800, 0),
    prospects: count(4994, 500),
    history: {
      newCustomers: customers,
      customerUpdates: count(429, 110),
      inactivations: count(between(143, 172), 30),
      newAccounts: count(between(1427, 1462), 360),
      accountUpdates: count(858, 100),
      closings: count(429, 50),
      trades: count(130_200, 500),
      watchRecords,
    },
    increment: {
      newCustomers: count(3.6, 6),
      customerUpdates: count(1, 0),
      inactivations: count(0.4, 0),
      newAccounts: count(7, 8),
      accountUpdates: count(2, 0),
      closings: count(1, 0),
      newProspects: count(6, 4),
      prospectUpdates: count(8, 8),
      trades: count(71.2, 30),
      watchRecords: count(697, 30),
    },
  };
}
