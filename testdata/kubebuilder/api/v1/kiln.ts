// +groupName=pottery.example.com

import type { Int32, Int64, IntOrString, RawExtension } from "crdgen";

// +kubebuilder:object:root=true
// +kubebuilder:resource:path=ovens,singular=oven,scope=Cluster,shortName=kn;ov,categories={pottery}
// +kubebuilder:metadata:labels="example.com/line=stoneware",annotations="example.com/manual=https://example.com/kiln?page=1"
// +kubebuilder:deprecatedversion:warning="use an electric one"
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.burners,statuspath=.status.burners
// +kubebuilder:printcolumn:name=Fuel,type=string,JSONPath=`.spec.fuel`,priority=1
// +kubebuilder:selectablefield:JSONPath=".spec.fuel"
// +genclient

/** Kiln fires pots. */
export interface Kiln {
  spec: KilnSpec;
  status?: { burners?: Int32 };
}

// +kubebuilder:validation:AtLeastOneOf=flue;vent;glaze
// +kubebuilder:validation:AtMostOneOf={flue,vent}
// +kubebuilder:validation:XValidation:rule="self.burners <= 8",message="too many, by far",fieldPath=.burners,reason=FieldValueForbidden
export interface KilnSpec {
  // +kubebuilder:validation:Enum=Wood;Gas
  // +kubebuilder:default:=Gas
  // +default="Wood"
  fuel?: string;
  // +required
  // +kubebuilder:validation:Minimum=1 // none is no kiln
  // +kubebuilder:validation:MultipleOf=1
  burners?: Int32;
  // +kubebuilder:title=Peak
  // +kubebuilder:validation:ExclusiveMinimum=true
  // +kubebuilder:validation:Minimum=0
  // +kubebuilder:validation:Maximum=1400.5
  // +kubebuilder:example=1200
  // +kubebuilder:externalDocs:url="https://example.com/cones"
  celsius?: number;
  // +k8s:immutable
  // +kubebuilder:default=9223372036854775807
  serial?: Int64;
  /**
   * +optional
   * +nullable
   */
  // +kubebuilder:validation:Format=hostname
  // +kubebuilder:validation:MinLength=1
  // +kubebuilder:validation:MaxLength=60
  // +kubebuilder:validation:Pattern=`^[a-z.]*/?$`
  flue: string;
  // +kubebuilder:validation:Pattern="^\\d+%$"
  vent?: IntOrString;
  // +listType=map
  // +listMapKey=level
  // +patchStrategy=merge
  // +kubebuilder:validation:MinItems=1
  // +kubebuilder:validation:MaxItems=5
  // +kubebuilder:validation:UniqueItems=false
  // +kubebuilder:validation:items:MinProperties=1
  shelves?: { level: Int32; load?: string }[];
  // +mapType=atomic
  // +kubebuilder:validation:MaxProperties=3
  // +default={"silica": "60"}
  glaze?: Record<string, string>;
  // +kubebuilder:validation:EmbeddedResource
  probe?: RawExtension;
  // +kubebuilder:validation:Schemaless
  log?: KilnSpec;
  // +kubebuilder:pruning:PreserveUnknownFields
  extras?: { known?: boolean };
}
