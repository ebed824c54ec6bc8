import type { Int32, Resource } from "crdgen";

/** @rule { rule: "self.kilograms <= self.maxKilograms", message: too heavy } */
interface Freight {
  by: "Ship" | "Rail";
  /** @minimum 100 */
  kilograms: Int32;
  maxKilograms: Int32;
}

interface Post {
  by: "Post";
  /** @maximum 30 */
  kilograms?: Int32;
  tracked?: boolean;
}

/** @group shipping.example.com */
export interface Parcel extends Resource {
  spec: {
    /** How it travels. */
    carriage: Freight | Post;
    payer: { account: string; cash?: never } | { cash: true; account?: never };
    contacts?: ({ phone: string } | { email: string; language?: string })[];
  };
}
