#include "cnames/text.h"

#include "base/text.h"
#include "base/vec.h"

#include <string.h>

/* The lists are patterns with a space between them. As in a shell, "a{b,c}" is "ab" or "ac". */

static const char keywords[] =
    "align{as,of} and{,_eq} asm auto bit{and,or} bool break case catch char{,8_t,16_t,32_t} class "
    "co_{await,return,yield} compl concept const{,eval,expr,init,_cast} continue decltype default "
    "delete do double dynamic_cast else enum explicit export extern false float for friend goto if "
    "inline int long mutable namespace new noexcept not{,_eq} nullptr operator or{,_eq} private "
    "protected public register reinterpret_cast requires restrict return short signed sizeof "
    "static{,_assert,_cast} struct switch template this thread_local throw true try "
    "type{def,id,name,of,of_unqual} union unsigned using virtual void volatile wchar_t while "
    "xor{,_eq} _{Alignas,Alignof,Atomic,BitInt,Bool,Complex,Generic,Imaginary,Noreturn,Pragma} "
    "_{Static_assert,Thread_local}";

static const char macros[] =
    "NULL EOF BUFSIZ NAN INFINITY EDOM ERANGE EILSEQ WEOF errno std{in,out,err} linux unix "
    "{,U}INT{,_LEAST,_FAST}{8,16,32,64}_{MIN,MAX,WIDTH} {,U}INT{,PTR,MAX}_{MIN,MAX,WIDTH} "
    "{BOOL,CHAR,SCHAR,UCHAR,SHRT,USHRT,LONG,ULONG,LLONG,ULLONG}_{MIN,MAX,WIDTH} "
    "{PTRDIFF,SIG_ATOMIC,SIZE,WCHAR,WINT}_{MIN,MAX,WIDTH} CHAR_BIT MB_{CUR,LEN}_MAX DECIMAL_DIG "
    "{FLT,DBL,LDBL}_{DIG,DECIMAL_DIG,EPSILON,HAS_SUBNORM,IS_IEC_60559,MANT_DIG,NORM_MAX,SNAN} "
    "{FLT,DBL,LDBL}_{MIN,MAX}{,_EXP,_10_EXP} {FLT,DBL,LDBL}_TRUE_MIN "
    "FLT_{EVAL_METHOD,RADIX,ROUNDS} HUGE_VAL{,F,L} MATH_{ERRNO,ERREXCEPT} math_errhandling "
    "FP_{ILOGB0,ILOGBNAN,INFINITE,NAN,NORMAL,SUBNORMAL,ZERO} "
    "M_{E,LN2,LN10,LOG2E,LOG10E,PI,PI_2,PI_4,SQRT2,SQRT1_2} "
    "FE_{ALL_EXCEPT,DFL_ENV,DIVBYZERO,DOWNWARD,INEXACT,INVALID,OVERFLOW,TONEAREST,TOWARDZERO} "
    "FE_{UNDERFLOW,UPWARD} LC_{ALL,COLLATE,CTYPE,MONETARY,NUMERIC,TIME} CLOCKS_PER_SEC TIME_UTC "
    "EXIT_{FAILURE,SUCCESS} {FILENAME,FOPEN,RAND,TMP}_MAX L_tmpnam SEEK_{CUR,END,SET} "
    "SIG_{DFL,ERR,IGN} ONCE_FLAG_INIT TSS_DTOR_ITERATIONS ATOMIC_FLAG_INIT "
    "ATOMIC_{BOOL,CHAR,CHAR16_T,CHAR32_T,WCHAR_T,SHORT,INT,LONG,LLONG,POINTER}_LOCK_FREE";

static const char types[] =
    "{,atomic_}{,u}int{,_least,_fast}{8,16,32,64}_t {,atomic_}{,u}int{ptr,max}_t "
    "{,atomic_}{size,ptrdiff}_t {max_align,nullptr,ssize,off,clock,time,fpos,mbstate,wint}_t "
    "{wctrans,wctype,double,float,fenv,fexcept,sig_atomic}_t {,l,ll,imax}div_t "
    "{cnd,mtx,thrd,thrd_start,tss,tss_dtor}_t jmp_buf va_list once_flag memory_order "
    "atomic_{bool,char,schar,uchar,short,ushort,int,uint,long,ulong,llong,ullong,flag} "
    "atomic_{char16,char32,wchar}_t";

static const char others[] =
    "{,U}INT{8,16,32,64,MAX}_C ATOMIC_VAR_INIT va_{arg,copy,end,start} aligned_alloc "
    "posix_memalign {,at_}quick_exit free_{,aligned_}sized memset_explicit timespec_get{,res} "
    "call_once kill_dependency cnd_{broadcast,destroy,init,signal,timedwait,wait} "
    "mtx_{destroy,init,lock,plain,recursive,timed,timedlock,trylock,unlock} "
    "thrd_{busy,create,current,detach,equal,error,exit,join,nomem,sleep,success,timedout,yield} "
    "tss_{create,delete,get,set} memory_order_{acq_rel,acquire,consume,relaxed,release,seq_cst} "
    "atomic_{init,is_lock_free,signal_fence,thread_fence} "
    "atomic_{load,store,exchange,flag_clear,flag_test_and_set}{,_explicit} "
    "atomic_{fetch_add,fetch_sub,fetch_and,fetch_or,fetch_xor}{,_explicit} "
    "atomic_compare_exchange_{strong,weak}{,_explicit} ckd_{add,sub,mul} {,l}gamma{,f,l}_r "
    "{fprintf,fputc,fputs,fwrite,printf,putc,putchar,puts}_unlocked";

/* Whether `name` is the pattern that ends at the next space. Recurses once a pair of braces. */
static bool matches(const char *pattern, const char *name) {
    while (*name && *pattern == *name) {
        pattern++;
        name++;
    }
    if (*pattern != '{') {
        return *name == '\0' && (*pattern == ' ' || *pattern == '\0');
    }
    const char *close = strchr(pattern, '}');
    for (const char *choice = pattern + 1; choice <= close; choice++) {
        size_t length = strcspn(choice, ",}");
        if (strncmp(choice, name, length) == 0 && matches(close + 1, name + length)) {
            return true;
        }
        choice += length;
    }
    return false;
}

static bool is_listed(const char *list, const char *name) {
    while (!matches(list, name)) {
        list = strchr(list, ' ');
        if (!list) {
            return false;
        }
        list++;
    }
    return true;
}

CMeaning c_meaning(const char *name) {
    if (is_listed(keywords, name)) {
        return C_KEYWORD;
    }
    if (is_listed(macros, name)) {
        return C_MACRO;
    }
    if (is_listed(types, name)) {
        return C_TYPE;
    }
    return is_listed(others, name) ? C_OTHER : C_FREE;
}

/* ---- Types ---- */

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

/* The words of a built-in type, joined by "+". */
static bool is_built_in_type(const char *words) {
    return is_listed("void bool float {,long+}double {,un}signed {,signed+,unsigned+}{char,int} "
                     "{,signed+,unsigned+}{short,long,long+long}{,+int} wchar_t char{16,32}_t",
                     words);
}

/* `words` are those before any `*`, without `const`, joined by "+". */
static void classify(CType *type, const char *words) {
    const char *joint = strchr(words, '+');
    type->is_void = !type->is_pointer && strcmp(words, "void") == 0;
    if (is_built_in_type(words)) {
        return;
    }
    type->is_tag = strncmp(words, "struct+", 7) == 0 || strncmp(words, "union+", 6) == 0 ||
                   strncmp(words, "enum+", 5) == 0;
    type->name = type->is_tag ? joint + 1 : words;
    if (*type->name == '\0' || strchr(type->name, '+')) {
        type->fault = "it is not the name of one type";
    } else if (c_meaning(type->name) != C_FREE && c_meaning(type->name) != C_TYPE) {
        type->fault = "its name means something else in C or C++";
    }
}

CType parse_c_type(Arena *arena, const char *text) {
    CType type = {0};
    Text words = {.arena = arena};
    while (*text) {
        size_t length = strchr(LETTERS, *text) ? strspn(text, LETTERS "0123456789") : 0;
        if (length == 5 && strncmp(text, "const", length) == 0 && !type.is_const) {
            type.is_const = true;
        } else if (length > 0 && !type.is_pointer) {
            text_printf(&words, "%s%.*s", words.length ? "+" : "", (int)length, text);
        } else if (*text == '*') {
            type.is_pointer = true;
            type.is_const = false;
        } else if (*text != ' ') {
            return (CType){.fault = "only a type's name, 'const' and '*' can stand here"};
        }
        text += length ? length : 1;
    }
    classify(&type, text_string(&words));
    return type;
}

const char *include_fault(const char *path) {
    if (*path == '\0') {
        return "its name is empty";
    }
    for (const char *at = path; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '\x7f' || *at == '"') {
            return "its name holds a control character or a double quote";
        }
    }
    if (strchr(path, '\\')) {
        return "folders are separated by '/', on Windows too";
    }
    if (strstr(path, "??") || strstr(path, "/*")) {
        return "two question marks or '/*' mean something else there";
    }
    return NULL;
}
