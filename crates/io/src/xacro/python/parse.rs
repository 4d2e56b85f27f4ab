//! From tokens to a tree, by precedence climbing.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::Value;
use super::tokens::{Token, is_name_letter, tokens, unexpected};
use crate::xacro::fault::{Fault, at_most, fault};

/// The most operators that may be above any one value, which bounds every recursion over a tree.
const MAX_DEPTH: u64 = 100;

/// How tightly operators bind, loosest first.
const CHOICE: u8 = 0;
const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SUM: u8 = 5;
const PRODUCT: u8 = 6;
const SIGN: u8 = 7;
const POWER: u8 = 8;

pub(super) enum Expression<'a> {
    Value(Value),
    Name(&'a str),
    List(Vec<Self>),
    Unary(&'a str, Box<Self>),
    Binary(&'a str, Box<[Self; 2]>),
    /// A chain such as `a < b <= c`.
    Comparison(Box<Self>, Vec<(&'a str, Self)>),
    /// The condition, and then what it gives if it is true and if it is false.
    Choice(Box<[Self; 3]>),
    Member(Box<Self>, &'a str),
    Index(Box<[Self; 2]>),
    /// What is sliced, and its start, stop and step.
    Slice(Box<[Self; 4]>),
    /// Each argument may have a keyword.
    Call(Box<Self>, Vec<(Option<&'a str>, Self)>),
    /// `[item for names in list if condition]`, with the expressions in that order.
    Comprehension(Vec<&'a str>, Box<[Self; 3]>),
}

#[inline(never)]
pub(super) fn parse(text: &str) -> Result<Expression<'_>, Fault> {
    let mut parser = Parser { tokens: tokens(text)?.into_iter().peekable(), depth: 0 };
    parser.sequence(None)
}

struct Parser<'a> {
    tokens: Peekable<IntoIter<Token<'a>>>,
    depth: u64,
}

type Parsed<'a> = Result<Expression<'a>, Fault>;

impl<'a> Parser<'a> {
    /// An expression whose operators bind at least as tightly as `level`.
    fn expression(&mut self, level: u8) -> Parsed<'a> {
        let depth = self.depth;
        self.deepen()?;
        let mut left = match self.peek() {
            Some(sign @ ("not" | "-" | "+")) => {
                self.tokens.next();
                Expression::Unary(
                    sign,
                    self.expression(if sign == "not" { NOT } else { SIGN })?.into(),
                )
            }
            _ => self.operand()?,
        };
        while let Some(own) = self.peek().and_then(level_of).filter(|&own| own >= level) {
            self.deepen()?;
            left = self.operation(left, own)?;
        }
        self.depth = depth;
        Ok(left)
    }

    fn operation(&mut self, left: Expression<'a>, level: u8) -> Parsed<'a> {
        if level == COMPARISON {
            let mut chain = Vec::new();
            while self.peek().and_then(level_of) == Some(COMPARISON) {
                let sign = match self.word()? {
                    "not" => self.expect("in").map(|()| "not in")?,
                    "is" if self.accept("not") => "!=",
                    "is" => "==",
                    other => other,
                };
                chain.push((sign, self.expression(SUM)?));
            }
            return Ok(Expression::Comparison(left.into(), chain));
        }
        let sign = self.word()?;
        let right = self.expression(if level == POWER { SIGN } else { level + 1 })?;
        if level == CHOICE {
            self.expect("else")?;
            return Ok(Expression::Choice([right, left, self.expression(CHOICE)?].into()));
        }
        Ok(Expression::Binary(sign, [left, right].into()))
    }

    /// A value, a name or brackets, with any members, indices and calls after it.
    fn operand(&mut self) -> Parsed<'a> {
        let mut operand = match self.tokens.next() {
            Some(Token::Value(value)) => Expression::Value(value),
            Some(Token::Word("(")) => self.sequence(Some(")"))?,
            Some(Token::Word("[")) => self.sequence(Some("]"))?,
            Some(Token::Word(name)) if name.starts_with(is_name_letter) => Expression::Name(name),
            Some(Token::Word(other)) => return Err(unexpected(other)),
            None => return Err(fault!("it stops short")),
        };
        while let Some(opener @ ("." | "[" | "(")) = self.peek() {
            self.deepen()?;
            self.tokens.next();
            operand = match opener {
                "." => Expression::Member(operand.into(), self.word()?),
                "[" => self.subscript(operand)?,
                _ => Expression::Call(operand.into(), self.arguments()?),
            };
        }
        Ok(operand)
    }

    /// What is inside brackets, or the whole text: one expression, a tuple or a list.
    fn sequence(&mut self, closer: Option<&str>) -> Parsed<'a> {
        let mut items = Vec::new();
        let mut is_list = closer == Some("]");
        while self.tokens.peek().is_some() && (closer.is_none() || self.peek() != closer) {
            let item = self.item()?;
            is_list &= !matches!(item, Expression::Comprehension(..)) || !items.is_empty();
            items.push(item);
            if !self.accept(",") {
                break;
            }
            is_list = true;
        }
        match closer {
            Some(closer) => self.expect(closer)?,
            None if self.tokens.peek().is_some() => return Err(self.surprise()),
            None => {}
        }
        Ok(items.pop_if(|_| !is_list).unwrap_or(Expression::List(items)))
    }

    /// An expression, or a comprehension without its brackets.
    fn item(&mut self) -> Parsed<'a> {
        let item = self.expression(CHOICE)?;
        if !self.accept("for") {
            return Ok(item);
        }
        let mut names = vec![self.word()?];
        while self.accept(",") {
            names.push(self.word()?);
        }
        self.expect("in")?;
        let list = self.expression(OR)?;
        let always = Expression::Value(Value::Bool(true));
        let condition = if self.accept("if") { self.expression(OR)? } else { always };
        Ok(Expression::Comprehension(names, [item, list, condition].into()))
    }

    fn subscript(&mut self, list: Expression<'a>) -> Parsed<'a> {
        let start = self.bound()?;
        if self.accept("]") {
            return Ok(Expression::Index([list, start].into()));
        }
        self.expect(":")?;
        let stop = self.bound()?;
        self.accept(":");
        let step = self.bound()?;
        self.expect("]")?;
        Ok(Expression::Slice([list, start, stop, step].into()))
    }

    fn bound(&mut self) -> Parsed<'a> {
        match self.peek() {
            Some(":" | "]") => Ok(Expression::Value(Value::None)),
            _ => self.expression(CHOICE),
        }
    }

    fn arguments(&mut self) -> Result<Vec<(Option<&'a str>, Expression<'a>)>, Fault> {
        let mut arguments = Vec::new();
        while self.peek() != Some(")") {
            arguments.push(match self.item()? {
                Expression::Name(keyword) if self.accept("=") => (Some(keyword), self.item()?),
                plain => (None, plain),
            });
            if !self.accept(",") {
                break;
            }
        }
        self.expect(")").map(|()| arguments)
    }

    fn deepen(&mut self) -> Result<(), Fault> {
        self.depth += 1;
        at_most("levels in an expression", self.depth, MAX_DEPTH)
    }

    fn peek(&mut self) -> Option<&'a str> {
        if let Some(&Token::Word(word)) = self.tokens.peek() { Some(word) } else { None }
    }

    fn word(&mut self) -> Result<&'a str, Fault> {
        let word = self.peek().ok_or_else(|| self.surprise())?;
        self.tokens.next();
        Ok(word)
    }

    fn accept(&mut self, word: &str) -> bool {
        self.tokens.next_if(|next| matches!(next, Token::Word(own) if *own == word)).is_some()
    }

    fn expect(&mut self, word: &str) -> Result<(), Fault> {
        if self.accept(word) { Ok(()) } else { Err(self.surprise()) }
    }

    #[cold]
    fn surprise(&mut self) -> Fault {
        match self.tokens.peek() {
            Some(Token::Word(word)) => unexpected(word),
            Some(Token::Value(value)) => unexpected(&value.to_string()),
            None => fault!("it stops short"),
        }
    }
}

fn level_of(operator: &str) -> Option<u8> {
    Some(match operator {
        "if" => CHOICE,
        "or" => OR,
        "and" => AND,
        "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "not" | "is" => COMPARISON,
        "+" | "-" => SUM,
        "*" | "/" | "//" | "%" => PRODUCT,
        "**" => POWER,
        _ => return None,
    })
}
