/** @group pottery.example.com */

import type { Int32, Int64, IntOrString, RawExtension, Resource } from "crdgen";

/**
 * Kiln fires pots.
 *
 * @plural ovens
 * @singular oven
 * @scope Cluster
 * @shortNames kn, ov
 * @categories pottery
 * @label example.com/line=stoneware
 * @annotation example.com/manual=https://example.com/kiln?page=1
 * @deprecated use an electric one
 * @statusSubresource
 * @scaleSubresource { specReplicasPath: .spec.burners, statusReplicasPath: .status.burners }
 * @printColumn { name: Fuel, type: string, jsonPath: .spec.fuel, priority: 1 }
 * @selectableField .spec.fuel
 */
export interface Kiln extends Resource {
  spec: KilnSpec;
  status?: { burners?: Int32 };
}

/**
 * @rule { rule: "self.burners <= 8", message: "too many, by far", fieldPath: .burners, reason: FieldValueForbidden }
 * @atMostOneOf flue, vent
 * @atLeastOneOf flue, vent, glaze
 */
export interface KilnSpec {
  /**
   * @enum Wood, Gas
   * @default Gas
   */
  fuel?: string;
  /**
   * @required
   * @minimum 1
   * @multipleOf 1
   */
  burners?: Int32;
  /**
   * @title Peak
   * @exclusiveMinimum 0
   * @maximum 1400.5
   * @example 1200
   * @externalDocs { url: "https://example.com/cones" }
   */
  celsius?: number;
  /**
   * @immutable
   * @default 9223372036854775807
   */
  serial?: Int64;
  /**
   * @optional
   * @nullable
   * @format hostname
   * @minLength 1
   * @maxLength 60
   * @pattern ^[a-z.]*\/?$
   */
  flue: string;
  /** @pattern ^\d+%$ */
  vent?: IntOrString;
  /**
   * @listType map
   * @listMapKey level
   * @minItems 1
   * @maxItems 5
   * @items.minProperties 1
   */
  shelves?: { level: Int32; load?: string }[];
  /**
   * @mapType atomic
   * @maxProperties 3
   * @default { silica: "60" }
   */
  glaze?: Record<string, string>;
  /** @embeddedResource */
  probe?: RawExtension;
  /** @schemaless */
  log?: KilnSpec;
  /** @preserveUnknownFields */
  extras?: { known?: boolean };
}
