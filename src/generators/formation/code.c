/* A share code is in Crockford's base 32. A number takes four bits a symbol, lowest first, with the fifth set on
 * all but its last. After the seed, each value has a symbol: 0 if the seed draws it, or else one more than its
 * decimals, and then its digits as a number, doubled, plus one if it is negative. The last three symbols are a
 * checksum. */
#include "generators/formation/dna.h"

#include "base/text.h"

#include <string.h>

enum { MOST_SYMBOLS = 16 + 16 * MOST_GENES + 3, CHECK_SYMBOLS = 3, MOST_DECIMALS = 6, GROUP = 4, MORE = 16 };

static const char alphabet[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
static const double powers[MOST_DECIMALS + 1] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};

typedef struct symbols {
    uint8_t items[MOST_SYMBOLS];
    size_t count, at;
} symbols;

static size_t gene_count(const document *dna) {
    return dna && dna->kind == DOCUMENT_MAP && dna->children.count <= MOST_GENES ? dna->children.count : 0;
}

/* A remainder by a prime, which any one wrong symbol and any two that have changed places alter. */
static uint32_t checksum(const document *dna, const uint8_t *items, size_t count) {
    enum { PRIME = 32749, BASE = 1021 };
    uint64_t names = 1;
    for (size_t i = 0; i < gene_count(dna); i++) names = hash_text(names, dna->children.items[i]->key);
    uint32_t sum = (uint32_t)(names % PRIME);
    for (size_t i = 0; i < count; i++) sum = (sum + items[i] + 1) * BASE % PRIME;
    return sum;
}

static void put_number(symbols *symbols, uint64_t number) {
    for (; number >= MORE; number /= MORE) symbols->items[symbols->count++] = (uint8_t)(number % MORE + MORE);
    symbols->items[symbols->count++] = (uint8_t)number;
}

static bool take_number(symbols *symbols, uint64_t *number) {
    *number = 0;
    for (int shift = 0; shift < 64 && symbols->at < symbols->count; shift += 4) {
        uint8_t symbol = symbols->items[symbols->at++];
        *number |= (uint64_t)(symbol % MORE) << shift;
        if (symbol < MORE) return true;
    }
    return false;
}

static void put_value(symbols *symbols, double value) {
    uint64_t digits = (uint64_t)round(lesser(fabs(value), 1e9) * powers[MOST_DECIMALS]), decimals = MOST_DECIMALS;
    for (; decimals > 0 && digits % 10 == 0; decimals--) digits /= 10;
    put_number(symbols, decimals + 1);
    put_number(symbols, 2 * digits + (value < 0));
}

share_code code_write(const document *dna, const genome *genome) {
    symbols symbols = {0};
    put_number(&symbols, genome->seed);
    for (size_t i = 0; i < gene_count(dna); i++) {
        if (genome->is_given[i])
            put_value(&symbols, genome->values[i]);
        else
            put_number(&symbols, 0);
    }
    uint32_t sum = checksum(dna, symbols.items, symbols.count);
    for (int i = 0; i < CHECK_SYMBOLS; i++) symbols.items[symbols.count++] = sum >> 5 * i & 31;
    share_code code = {""};
    for (size_t i = 0; i < symbols.count; i++)
        text_append(code.text, sizeof code.text, "%s%c", i > 0 && i % GROUP == 0 ? "-" : "",
                    alphabet[symbols.items[i]]);
    return code;
}

/* Letters that look like digits count as those. */
static bool read_symbols(const char *text, symbols *symbols) {
    for (; *text; text++) {
        char letter = text_lower(*text);
        if (letter == '-' || letter == ' ') continue;
        uint8_t value = letter == 'i' || letter == 'l';
        if (letter != 'o' && !value)
            while (value < 32 && text_lower(alphabet[value]) != letter) value++;
        TRY(value < 32 && symbols->count < MOST_SYMBOLS);
        symbols->items[symbols->count++] = value;
    }
    return true;
}

static bool decode(const document *dna, const char *text, genome *genome) {
    symbols symbols = {0};
    TRY(read_symbols(text, &symbols) && symbols.count > CHECK_SYMBOLS);
    symbols.count -= CHECK_SYMBOLS;
    uint32_t sum = checksum(dna, symbols.items, symbols.count);
    for (size_t i = 0; i < CHECK_SYMBOLS; i++) TRY(symbols.items[symbols.count + i] == (sum >> 5 * i & 31));
    TRY(take_number(&symbols, &genome->seed));
    for (size_t i = 0; i < gene_count(dna); i++) {
        uint64_t form, number;
        TRY(take_number(&symbols, &form) && form <= MOST_DECIMALS + 1);
        genome->is_given[i] = form > 0;
        if (form == 0) continue;
        TRY(take_number(&symbols, &number));
        genome->values[i] = (double)(number >> 1) / powers[form - 1] * (number & 1 ? -1 : 1);
    }
    return symbols.at == symbols.count;
}

bool code_read(context *context, const document *dna, const char *text, genome *genome) {
    return decode(dna, text, genome) || fail(context, MW_ERROR_INPUT,
                                             "the code \"%.80s\" fails its checksum: it is mistyped, or is for a "
                                             "recipe with other dna; copy it again",
                                             text);
}
