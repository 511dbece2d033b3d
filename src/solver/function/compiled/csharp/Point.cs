// For a Mono that lacks System.Drawing, from which a search usually takes only this.
namespace System.Drawing
{
    public struct Point
    {
        public Point(int x, int y) { X = x; Y = y; }

        public int X { get; set; }
        public int Y { get; set; }

        public static bool operator ==(Point a, Point b) => a.X == b.X && a.Y == b.Y;
        public static bool operator !=(Point a, Point b) => !(a == b);
        public override bool Equals(object other) => other is Point && this == (Point)other;
        public override int GetHashCode() => X * 65599 + Y;
        public override string ToString() => "{X=" + X + ",Y=" + Y + "}";
    }
}
