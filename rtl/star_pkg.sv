/// The numbers and types that the blocks share. The build turns each `localparam` that is a plain
/// literal into a C++ constant with a `k` in front of its name, so the model shares them too.
package star_pkg;

  // No one block needs all of these.
  /* verilator lint_off UNUSEDPARAM */

  // A package, from bit 0 up: payload, extension code, context.
  localparam int unsigned PayloadBits = 128;
  localparam int unsigned ExtensionBits = 5;
  localparam int unsigned ContextBits = 32;
  localparam logic [4:0] RawBytes = 5'h11;  // the extension code of plain bytes

  // Fields of the context. The bits from ProgramLsb up belong to the program.
  localparam int unsigned DestinationLsb = 0;
  localparam int unsigned DestinationBits = 16;
  localparam int unsigned VcLsb = 16;
  localparam int unsigned VcBits = 4;
  localparam int unsigned ValidBit = 20;
  localparam int unsigned FirstBit = 21;
  localparam int unsigned LastBit = 22;
  localparam int unsigned ProgramLsb = 23;

  // Width of the cumulative acknowledgement and credit counts in a link word.
  localparam int unsigned CountBits = 12;

  // A link word, from bit 0 up: acknowledgement, VC, credit count, four flags, CRC-16.
  localparam int unsigned WordVcLsb = 12;
  localparam int unsigned WordCreditLsb = 16;
  localparam int unsigned WordEmptyBit = 28;
  localparam int unsigned WordCrcLsb = 32;
  localparam int unsigned LinkWordBits = 48;
  // A link word counts only after this many good ones in a row.
  localparam int unsigned WordsToTrust = 2;

  // Fields of the link's own messages, above the sequence number in the payload's low half.
  localparam int unsigned AttemptLsb = 16;
  localparam int unsigned ChannelLsb = 24;
  localparam int unsigned KindLsb = 32;
  localparam int unsigned RungLsb = 36;

  // Recovery. Times are in clocks.
  localparam int unsigned HoldClocks = 3;
  localparam int unsigned ReportInterval = 32;
  localparam int unsigned MaxReplays = 8;
  localparam int unsigned WindowBits = 20;
  localparam int unsigned FlightBits = 10;
  localparam int unsigned SilenceBits = 17;

  // Each fiber sends a training sequence and then its share of the message and the link word.
  localparam int unsigned Fibers = 4;
  localparam int unsigned LeastFibers = 2;
  localparam int unsigned TrainingBits = 16;
  localparam logic [63:0] Training = 64'h6c93d1c5b4e2a639;  // fiber 0's in the low bits

  // The scrambler is PRBS-15, x^15 + x^14 + 1. It moves on by ScramblerStep bits in each clock.
  localparam int unsigned ScramblerStep = 256;
  localparam logic [14:0] ScramblerSeed = 15'h5a5a;

  // A message is five words, each with its check bits above its data.
  localparam int unsigned WordsPerMessage = 5;
  localparam int unsigned DataBits = 33;
  localparam int unsigned CheckBits = 7;

  // Hsiao (40,33). Check bit r is the parity of the data bits set in CheckRow<r>. The columns are
  // the 7-bit values of weight 3 in rising order, less 7'h07 and 7'h38, which balances the rows.
  localparam logic [32:0] CheckRow0 = 33'h0112c965b;
  localparam logic [32:0] CheckRow1 = 33'h022552aad;
  localparam logic [32:0] CheckRow2 = 33'h0449a4d36;
  localparam logic [32:0] CheckRow3 = 33'h088e071c7;
  localparam logic [32:0] CheckRow4 = 33'h10f0381f8;
  localparam logic [32:0] CheckRow5 = 33'h1f003fe00;
  localparam logic [32:0] CheckRow6 = 33'h1fffc0000;

  // These check bits are sent inverted, so that a word of all zeros or all ones is uncorrectable.
  localparam logic [6:0] CheckInversion = 7'h2d;

  localparam int unsigned WordBits = DataBits + CheckBits;
  localparam int unsigned MessageBits = WordsPerMessage * WordBits;
  localparam int unsigned ContextLsb = PayloadBits + ExtensionBits;
  localparam int unsigned PackageBits = ContextLsb + ContextBits;

  localparam int unsigned FrameBits = MessageBits + LinkWordBits;
  localparam int unsigned FiberBits = TrainingBits + FrameBits / LeastFibers;

  localparam logic [1:0] KindIdle = 2'd0;
  localparam logic [1:0] KindMarker = 2'd1;
  localparam logic [1:0] KindSourceError = 2'd2;
  localparam logic [1:0] KindDown = 2'd3;
  localparam int unsigned LinkMessageBits = 34;

  localparam logic [CheckBits*DataBits-1:0] CheckMatrix = {
    CheckRow6, CheckRow5, CheckRow4, CheckRow3, CheckRow2, CheckRow1, CheckRow0
  };

  /* verilator lint_on UNUSEDPARAM */

  typedef logic [DataBits-1:0] data_t;
  typedef logic [CheckBits-1:0] check_t;
  typedef logic [WordBits-1:0] word_t;
  typedef logic [PackageBits-1:0] package_t;
  typedef logic [MessageBits-1:0] message_t;
  typedef logic [DestinationBits-1:0] destination_t;
  typedef logic [VcBits-1:0] vc_t;
  typedef logic [CountBits-1:0] count_t;
  typedef logic [ContextBits-1:0] context_t;
  typedef logic [FrameBits-1:0] frame_t;  // the message, and the link word above it
  typedef logic [Fibers*FiberBits-1:0] wires_t;  // fiber 0 in the low bits; bit 0 goes first
  typedef logic [Fibers-1:0] fibers_t;  // a bit for each fiber
  typedef logic [1:0] extra_t;  // fibers in use, less LeastFibers

  /// What the link says for itself: an idle message, a marker, or a report on a channel.
  typedef struct packed {
    logic       valid;
    logic       spare;    // the rung that a source error message asks for,
    logic [1:0] extra;    // with its fibers
    logic [1:0] kind;
    logic [7:0] channel;
    logic [7:0] attempt;
    logic [CountBits-1:0] number;  // of a package
  } link_message_t;

  /// A link word, less its CRC and its unused flags.
  typedef struct packed {
    logic                 empty;
    logic [CountBits-1:0] credit;
    logic [VcBits-1:0]    vc;
    logic [CountBits-1:0] ack;
  } link_word_t;

  /// What an EDC pipe says of its physical channel in one clock.
  typedef struct packed {
    logic released;   // a message leaves the hold
    logic error;      // the message decoded a clock ago was uncorrectable, or had no light
    logic dark;       // it had no light,
    logic lost;       // and the one before it had
    logic word_good;  // this clock's link word has light and a good CRC,
    logic word_bad;   // or has not; before the first frame, neither
  } pipe_flags_t;

  /// A link's settings, which change only during reset. Times are in clocks.
  typedef struct packed {
    logic                  on_chip;         // no hold, and no fibers to add
    logic                  at_node;         // contexts come from the context generator
    logic [CountBits-1:0]  depth;           // of the resend queue
    logic [CountBits-1:0]  replay_timeout;
    logic [WindowBits-1:0] error_window;
  } link_settings_t;

endpackage
