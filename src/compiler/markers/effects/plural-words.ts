// The words and endings that give controller-gen's plurals, odd ones included. A plural is part of an API's URLs,
// so it must not change when an API moves from controller-gen.

export interface Noun {
  readonly singular: string;
  readonly plural: string;
}

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Makes nouns whose plural replaces the ending `from` with `to`. */
function nouns(from: string, to: string, singulars: string): Noun[] {
  return words(singulars).map((singular) => ({
    singular,
    plural: singular.slice(0, singular.length - from.length) + to,
  }));
}

/** These apply at the end of a longer word too. */
export const IRREGULAR_NOUNS: readonly Noun[] = [
  ...nouns(
    "",
    "",
    `aircraft beef bison blues chassis deer equipment fish graffiti information jeans media money moose news
    police rice salmon series sheep shrimp species swine trout tuna you`,
  ),
  ...nouns(
    "",
    "s",
    `abuse ache agenda base bureau cause chive clause cookie cruse curriculum dwarf excuse formula fuse hive
    hoof house human misuse move movie muse pause pretorium quota shoe stadium vedalia`,
  ),
  ...nouns("", "es", "buffalo potato tomato topaz"),
  ...nouns("", "e", "alumna differentia larva minutia postcava praecava uva vertebra vita"),
  ...nouns("", "x", "adieu fabliau"),
  ...nouns("", "ren", "child"),
  ...nouns("an", "en", "man woman"),
  ...nouns("on", "a", "criterion ganglion lexicon mitochondrion noumenon phenomenon taxon"),
  ...nouns("um", "a", "aquarium auditorium medium symposium"),
  ...nouns("us", "i", "alumnus bacillus cactus coccus focus locus nucleus radius syllabus"),
  ...nouns("ex", "ices", "apex codex index latex vertex vortex"),
  ...nouns("ix", "ices", "appendix helix radix"),
  ...nouns("is", "es", "basis crisis ellipsis genesis oasis testis thesis"),
  ...nouns("f", "ves", "thief"),
  ...Object.entries({
    corpus: "corpora",
    foot: "feet",
    genus: "genera",
    goose: "geese",
    mouse: "mice",
    octopus: "octupuses",
    person: "people",
    tooth: "teeth",
  }).map(([singular, plural]) => ({ singular, plural })),
];

/** These apply only to a whole word. */
export const WHOLE_NOUNS: readonly Noun[] = [
  ...nouns("", "s", "ID toe use"),
  ...nouns("", "es", "alias"),
  ...nouns("", "en", "ox"),
  ...nouns("is", "es", "axis"),
  ...nouns("e", "ce", "die"),
  ...nouns("ouse", "ice", "louse"),
];

/** Other words that count as plurals already. */
export const OTHER_PLURALS: readonly string[] = words("adieus bureaux curricula formulae octopi stadia");

/** The first ending that matches is used. */
export const ENDINGS: readonly Noun[] = [
  ...nouns("", "s", "tive"),
  ...nouns("f", "ves", "eaf oaf rf lf"),
  ...nouns("fe", "ves", "fe"),
  ...nouns("", "s", "ay ey oy"),
  ...nouns("y", "ies", "quy"),
  ...nouns("", "s", "uy"),
  ...nouns("y", "ies", "y"),
  ...nouns("", "x", "eau"),
  ...words("bula dula lula nula vula").map((singular) => ({ singular, plural: "bulae" })),
  ...nouns("on", "a", "hedron"),
  ...nouns("", "s", "seum"),
  ...nouns(
    "um",
    "a",
    `ium eum oum stracum dum elum ilum olum ulum llum ylum imum ernum gnum brum crum terum serum trum antum
    atum entum etum itum otum utum ctum ovum`,
  ),
  ...nouns("ix", "ices", "trix"),
  ...nouns("is", "es", "iasis mesis kinesis resis gnosis opsis ysis"),
  ...nouns("", "s", "ouse lause io ano lo to oo"),
  ...nouns("", "zes", "ez iz"),
  ...nouns("", "es", "us ch sh ss tz zz o x S"),
];

/** A run of capitals is split into words after one of these. */
export const ACRONYMS: ReadonlySet<string> = new Set(
  words(`ACK ACL ADSL AES ANSI API ARP ATM BGP BSS CCITT CHAP CIDR CIR CLI CMOS CPE CPU CRC CRT CSMA DCE DEC DES DHCP DMI DNS
    DRAM DSL DSLAM DTE EHA EIA EIGRP EOF ESS FCC FCS FDDI FTP GBIC GEPOF HDLC HTML HTTP HTTPS IANA ICMP ID IDF IDS IEEE
    IETF IMAP IP IPS ISDN ISP JSON JWT LACP LAN LAPB LAPF LLC MAC MC MDF MIB MPLS MTU NAC NAT NBMA NIC NRZ NRZI NVRAM OK
    OSI OSPF OUI PAP PAT PC PCM PDU PIM POP3 POTS PPP PPTP PTT PVST RAM RARP RCP RFC RIP RLL ROM RSTP RTP SDLC SFD SFP
    SLARP SLIP SMTP SNA SNAP SNMP SOF SQL SRAM SSH SSID STP SYN TDM TFTP TIA TOFU UDP URI URL USB UTF8 UTP UUID VC VLAN
    VLSM VPN W3C WAN WEP WPA WWW`),
);
